"""This module implements the getters and defaults of a 3D buffer (a source) and the listener."""

from __future__ import annotations

from _core import ffi

from freedirect.api.dsound.errors import DSERR
from freedirect.api.dsound.flags import DS3D

TYPE_CHECKING = False
if TYPE_CHECKING:
    from _core import CData

    from freedirect.com.memory import Memory

DEFAULT_SOURCE = {
    "dwSize": ffi.sizeof("DS3DBUFFER"),
    "dwInsideConeAngle": DS3D.MAXCONEANGLE,
    "dwOutsideConeAngle": DS3D.MAXCONEANGLE,
    "vConeOrientation": (0, 0, 1),
    "flMinDistance": 1,
    "flMaxDistance": 1e9,
}
DEFAULT_LISTENER = {
    "dwSize": ffi.sizeof("DS3DLISTENER"),
    "vOrientFront": (0, 0, 1),
    "vOrientTop": (0, 1, 0),
    "flDistanceFactor": 1,
    "flRolloffFactor": 1,
    "flDopplerFactor": 1,
}


class Parameters:
    """The getters return what the game set last, even if the change is not committed yet."""

    def __init__(self, pending: CData) -> None:
        self._pending = ffi.addressof(pending)

    def get_all_parameters(self, out: Memory) -> None:
        if out.read_dword() != self._pending.dwSize:
            raise DSERR.INVALIDPARAM
        out.write(ffi.buffer(self._pending)[:])

    def get_position(self, out: Memory) -> None:
        self._get("vPosition", out)

    def get_velocity(self, out: Memory) -> None:
        self._get("vVelocity", out)

    def _get(self, name: str, out: Memory) -> None:
        out.write(ffi.buffer(ffi.addressof(self._pending, name))[:])


class Source(Parameters):
    def __init__(self, state: CData) -> None:
        super().__init__(state.pending_source)

    def get_cone_angles(self, inside: Memory, outside: Memory) -> None:
        self._get("dwInsideConeAngle", inside)
        self._get("dwOutsideConeAngle", outside)

    def get_cone_orientation(self, out: Memory) -> None:
        self._get("vConeOrientation", out)

    def get_cone_outside_volume(self, out: Memory) -> None:
        self._get("lConeOutsideVolume", out)

    def get_max_distance(self, out: Memory) -> None:
        self._get("flMaxDistance", out)

    def get_min_distance(self, out: Memory) -> None:
        self._get("flMinDistance", out)

    def get_mode(self, out: Memory) -> None:
        self._get("dwMode", out)


class Listener(Parameters):
    def __init__(self, state: CData) -> None:
        super().__init__(state.device.pending_listener)

    def get_orientation(self, front: Memory, top: Memory) -> None:
        self._get("vOrientFront", front)
        self._get("vOrientTop", top)

    def get_distance_factor(self, out: Memory) -> None:
        self._get("flDistanceFactor", out)

    def get_doppler_factor(self, out: Memory) -> None:
        self._get("flDopplerFactor", out)

    def get_rolloff_factor(self, out: Memory) -> None:
        self._get("flRolloffFactor", out)
