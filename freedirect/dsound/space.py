"""The 3D parts of a buffer: its source, or the listener. `motion.py` has their setters."""

from __future__ import annotations

from _core import ffi

from freedirect.api.dsound.errors import DSERR
from freedirect.api.dsound.flags import DS3D

TYPE_CHECKING = False
if TYPE_CHECKING:
    from _core import CData

    from freedirect.com.memory import Memory

SOURCE_AT_FIRST = {
    "dwSize": ffi.sizeof("DS3DBUFFER"),
    "dwInsideConeAngle": DS3D.MAXCONEANGLE,
    "dwOutsideConeAngle": DS3D.MAXCONEANGLE,
    "vConeOrientation": (0, 0, 1),
    "flMinDistance": 1,
    "flMaxDistance": 1e9,
}
LISTENER_AT_FIRST = {
    "dwSize": ffi.sizeof("DS3DLISTENER"),
    "vOrientFront": (0, 0, 1),
    "vOrientTop": (0, 1, 0),
    "flDistanceFactor": 1,
    "flRolloffFactor": 1,
    "flDopplerFactor": 1,
}


class Parameters:
    """A game reads what it set last, committed or not."""

    def __init__(self, latest: CData) -> None:
        self._latest = ffi.addressof(latest)

    def get_all_parameters(self, target: Memory) -> None:
        if target.read_dword() != self._latest.dwSize:
            raise DSERR.INVALIDPARAM
        target.write(ffi.buffer(self._latest)[:])

    def get_position(self, target: Memory) -> None:
        self._get("vPosition", target)

    def get_velocity(self, target: Memory) -> None:
        self._get("vVelocity", target)

    def _get(self, name: str, target: Memory) -> None:
        target.write(ffi.buffer(ffi.addressof(self._latest, name))[:])


class Source(Parameters):
    def __init__(self, state: CData) -> None:
        super().__init__(state.next_source)

    def get_cone_angles(self, inside: Memory, outside: Memory) -> None:
        self._get("dwInsideConeAngle", inside)
        self._get("dwOutsideConeAngle", outside)

    def get_cone_orientation(self, target: Memory) -> None:
        self._get("vConeOrientation", target)

    def get_cone_outside_volume(self, target: Memory) -> None:
        self._get("lConeOutsideVolume", target)

    def get_max_distance(self, target: Memory) -> None:
        self._get("flMaxDistance", target)

    def get_min_distance(self, target: Memory) -> None:
        self._get("flMinDistance", target)

    def get_mode(self, target: Memory) -> None:
        self._get("dwMode", target)


class Listener(Parameters):
    def __init__(self, state: CData) -> None:
        super().__init__(state.device.next_listener)

    def get_orientation(self, front: Memory, top: Memory) -> None:
        self._get("vOrientFront", front)
        self._get("vOrientTop", top)

    def get_distance_factor(self, target: Memory) -> None:
        self._get("flDistanceFactor", target)

    def get_doppler_factor(self, target: Memory) -> None:
        self._get("flDopplerFactor", target)

    def get_rolloff_factor(self, target: Memory) -> None:
        self._get("flRolloffFactor", target)
