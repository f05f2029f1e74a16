"""This module checks that the current OpenGL context is suitable, and sets it up for drawing."""

from __future__ import annotations

from freedirect.raster.opengl import drawing, functions
from freedirect.raster.selection import Unavailable
from freedirect.state.raster import RASTER

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

_MIN_VERSION = 3
_SOFTWARE_DRIVERS = (
    "basic render",
    "gdi generic",
    "lavapipe",
    "llvmpipe",
    "softpipe",
    "software",
    "swiftshader",
    "swr",  # also matches swrast
)


def connect(get_proc_address: Callable[[bytes], int], *, needs_hardware: bool) -> None:
    """Load and check the driver. `get_proc_address` returns a function's address, or zero."""
    missing = functions.load(get_proc_address)
    name, version = functions.name_and_version()
    check(name, version, needs_hardware=needs_hardware)
    if missing:
        raise Unavailable(f"{name} lacks {missing[0].decode()}")
    if functions.max_target_size() < RASTER.MAX_SIZE:
        raise Unavailable(f"{name} cannot draw on {RASTER.MAX_SIZE} pixels a side")
    if not drawing.prepare():
        raise Unavailable(f"{name} does not accept our shaders")


def check(name: str, version: str, *, needs_hardware: bool) -> None:
    if needs_hardware and any(word in name.lower() for word in _SOFTWARE_DRIVERS):
        raise Unavailable(f"{name} draws without a graphics card")
    major = version.partition(".")[0]
    if not major.isdecimal() or int(major) < _MIN_VERSION:
        raise Unavailable(f"{name} has OpenGL {version}, and {_MIN_VERSION}.0 is needed")
