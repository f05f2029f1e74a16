"""The 3D parts of a buffer: its source, or the listener. `motion.py` has their busiest methods."""

from __future__ import annotations

from _core import ffi, lib

from freedirect.api.dsound.errors import DSERR
from freedirect.api.dsound.flags import DS3D

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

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
    """A game reads what it set last, committed or not. Floats pass through here as their bits."""

    def __init__(self, state: CData, latest: CData, change: Callable[..., int]) -> None:
        self._state, self._latest, self._change = state, ffi.addressof(latest), change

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

    def _set(self, name: str, when: int, *words: int) -> None:
        offset = ffi.offsetof(ffi.typeof(self._latest).item, name)
        if not self._change(self._state, offset, ffi.new("DWORD[]", words), 4 * len(words), when):
            raise DSERR.INVALIDPARAM


class Source(Parameters):
    def __init__(self, state: CData) -> None:
        super().__init__(state, state.next_source, lib.change_source)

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

    def set_cone_angles(self, inside: int, outside: int, when: int) -> None:
        self._set("dwInsideConeAngle", when, inside, outside)

    def set_cone_orientation(self, x: int, y: int, z: int, when: int) -> None:
        self._set("vConeOrientation", when, x, y, z)

    def set_cone_outside_volume(self, volume: int, when: int) -> None:
        self._set("lConeOutsideVolume", when, volume)

    def set_max_distance(self, distance: int, when: int) -> None:
        self._set("flMaxDistance", when, distance)

    def set_min_distance(self, distance: int, when: int) -> None:
        self._set("flMinDistance", when, distance)

    def set_mode(self, mode: int, when: int) -> None:
        self._set("dwMode", when, mode)


class Listener(Parameters):
    def __init__(self, state: CData) -> None:
        super().__init__(state, state.device.next_listener, lib.change_listener)

    def get_orientation(self, front: Memory, top: Memory) -> None:
        self._get("vOrientFront", front)
        self._get("vOrientTop", top)

    def get_distance_factor(self, target: Memory) -> None:
        self._get("flDistanceFactor", target)

    def get_doppler_factor(self, target: Memory) -> None:
        self._get("flDopplerFactor", target)

    def get_rolloff_factor(self, target: Memory) -> None:
        self._get("flRolloffFactor", target)

    def set_distance_factor(self, factor: int, when: int) -> None:
        self._set("flDistanceFactor", when, factor)

    def set_doppler_factor(self, factor: int, when: int) -> None:
        self._set("flDopplerFactor", when, factor)

    def set_rolloff_factor(self, factor: int, when: int) -> None:
        self._set("flRolloffFactor", when, factor)
