"""Decides whether the current OpenGL context will do, and sets it up for drawing."""

from __future__ import annotations

from freedirect.api.raster import RASTER
from freedirect.raster.choice import Unavailable
from freedirect.raster.opengl import drawing, functions

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

_LEAST_VERSION = 3
_WITHOUT_HARDWARE = (
    "basic render",
    "gdi generic",
    "lavapipe",
    "llvmpipe",
    "softpipe",
    "software",
    "swiftshader",
    "swr",  # and so swrast
)


def connect(find: Callable[[bytes], int], *, needs_hardware: bool) -> None:
    """`find` gives the address of an OpenGL function, or zero."""
    missing = functions.load(find)
    name, version = functions.identity()
    check(name, version, needs_hardware=needs_hardware)
    if missing:
        raise Unavailable(f"{name} lacks {missing[0].decode()}")
    if functions.largest_side() < RASTER.LARGEST:
        raise Unavailable(f"{name} cannot draw on {RASTER.LARGEST} pixels a side")
    if not drawing.prepare():
        raise Unavailable(f"{name} does not accept our shaders")


def check(name: str, version: str, *, needs_hardware: bool) -> None:
    if needs_hardware and any(word in name.lower() for word in _WITHOUT_HARDWARE):
        raise Unavailable(f"{name} draws without a graphics card")
    major = version.partition(".")[0]
    if not major.isdecimal() or int(major) < _LEAST_VERSION:
        raise Unavailable(f"{name} has OpenGL {version}, and {_LEAST_VERSION}.0 is needed")
