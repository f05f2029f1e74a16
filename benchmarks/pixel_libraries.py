"""This module describes a blit, and prepares the calls with which pixman and SDL draw it."""

import ctypes
import tempfile
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cache, partial
from pathlib import Path
from typing import Any

import sdl2
from numpy.typing import NDArray

from benchmarks import PROGRAMS
from freedirect.state.pixels import KIND
from shim.build import compiler

Draw = Callable[[int], object]  # draws a blit the given number of times

FILL_COLOUR = 7

_PIXMAN_OP_SRC = 1
_PIXMAN_TYPE_A, _PIXMAN_TYPE_ARGB, _PIXMAN_TYPE_COLOR, _PIXMAN_TYPE_YUY2 = 1, 2, 4, 6
_FIXED_ONE = 1 << 16


@dataclass
class Surface:
    format: Any  # one of the formats of tests/pixels/model.py
    width: int
    height: int
    pitch: int
    bytes: NDArray[Any]
    palette: NDArray[Any]

    @property
    def address(self) -> int:
        return int(self.bytes.ctypes.data)


@dataclass
class Blit:
    """All of `source` is drawn on a rectangle of `dest`. Without a source, that is filled."""

    dest: Surface
    x: int
    y: int
    width: int
    height: int
    source: Surface | None
    keyed: bool  # the colour key is 0
    mirrored: bool

    @property
    def stretches(self) -> bool:
        return self.source is not None and self.source.width != self.width


def memcpy(dest: NDArray[Any], source: NDArray[Any]) -> Draw:
    arguments = dest.ctypes.data, source.ctypes.data, dest.nbytes
    return native_call(ctypes.CDLL(None).memcpy, *arguments, keep_alive=(dest, source))


def pixman_draws(blit: Blit) -> Iterator[Draw]:
    """Yield each way in which pixman can draw the blit. It has no colour keys."""
    pixman, dest, source = _pixman(), blit.dest, blit.source
    area, bits = (blit.x, blit.y, blit.width, blit.height), dest.format.bits
    if not source:
        yield native_call(
            pixman.pixman_fill, dest.address, dest.pitch // 4, bits, *area, FILL_COLOUR
        )
        return
    converts = source.format != dest.format
    if blit.keyed or (converts and dest.format.kind == KIND.INDEXED):
        return
    source_image, dest_image = _pixman_image(source, converts), _pixman_image(dest, False)
    kept = []
    if converts and source.format.kind == KIND.INDEXED:
        colours = source.palette.byteswap() >> 8 | 0xFF000000
        kept.append((ctypes.c_uint32 * (1 + 256 + 32768 // 4))(True, *colours.tolist()))
        pixman.pixman_image_set_indexed(ctypes.c_void_p(source_image), kept[0])
    if blit.stretches or blit.mirrored:
        pixman.pixman_image_set_transform(ctypes.c_void_p(source_image), _transform(blit, source))
    elif not converts and bits > 8:
        pitches = source.pitch // 4, dest.pitch // 4
        yield native_call(
            pixman.pixman_blt, source.address, dest.address, *pitches, bits, bits, 0, 0, *area
        )
    arguments = _PIXMAN_OP_SRC, source_image, 0, dest_image, 0, 0, 0, 0, *area
    yield native_call(pixman.pixman_image_composite32, *arguments, keep_alive=kept)


def sdl_draws(blit: Blit) -> Iterator[Draw]:
    """Yield each way in which SDL can draw the blit. It neither mirrors nor seeks near colours."""
    sdl, dest, source = ctypes.CDLL(sdl2.dll.get_dll_file()), blit.dest, blit.source
    rect = sdl2.SDL_Rect(blit.x, blit.y, blit.width, blit.height)
    target = _address(_sdl_surface(dest)), ctypes.addressof(rect)
    if not source:
        yield native_call(sdl.SDL_FillRect, *target, FILL_COLOUR, keep_alive=rect)
    elif blit.mirrored or (source.format != dest.format and dest.format.kind == KIND.INDEXED):
        return
    elif source.format.kind == KIND.YUY2:
        dest_format = sdl2.SDL_MasksToPixelFormatEnum(dest.format.bits, *dest.format.masks)
        corner = dest.address + blit.y * dest.pitch + blit.x * dest.format.bytes_per_pixel
        yield native_call(
            sdl.SDL_ConvertPixels,
            *(blit.width, blit.height, sdl2.SDL_PIXELFORMAT_YUY2, source.address, source.pitch),
            *(dest_format, corner, dest.pitch),
        )
    else:
        function = sdl.SDL_SoftStretch if blit.stretches else sdl.SDL_UpperBlit
        # Run-length encoding is prepared once, and so relies on a sprite that does not change.
        for run_length_encoded in range(1 + blit.keyed):
            surface = _sdl_surface(source)
            sdl2.SDL_SetColorKey(surface, blit.keyed, 0)
            sdl2.SDL_SetSurfaceRLE(surface, run_length_encoded)
            yield native_call(function, _address(surface), 0, *target, keep_alive=rect)


@cache
def _pixman() -> ctypes.CDLL:
    pixman = ctypes.CDLL("libpixman-1.so.0")
    pixman.pixman_image_create_bits.restype = ctypes.c_void_p
    return pixman


def _pixman_image(surface: Surface, uses_palette: bool) -> int:
    """Wrap a surface. Indices that are only copied pass as alpha, which pixman moves fastest."""
    red, green, blue, alpha = (mask.bit_count() for mask in surface.format.masks)
    layout = {
        KIND.RGB: _PIXMAN_TYPE_ARGB << 16 | alpha << 12 | red << 8 | green << 4 | blue,
        KIND.INDEXED: _PIXMAN_TYPE_COLOR << 16 if uses_palette else _PIXMAN_TYPE_A << 16 | 8 << 12,
        KIND.YUY2: _PIXMAN_TYPE_YUY2 << 16,
    }[surface.format.kind]
    return _pixman().pixman_image_create_bits(
        surface.format.bits << 24 | layout,
        *(surface.width, surface.height, ctypes.c_void_p(surface.address), surface.pitch),
    )


def _transform(blit: Blit, source: Surface) -> Any:
    """Return a matrix that moves pixman's samples from the pixels' centres to their corners."""
    x_scale = -(-source.width * _FIXED_ONE // blit.width)
    y_scale = -(-source.height * _FIXED_ONE // blit.height)
    x_row = (x_scale, 0, 2 - x_scale // 2)
    if blit.mirrored:
        x_row = (-_FIXED_ONE, 0, source.width * _FIXED_ONE)
    return (ctypes.c_int32 * 9)(*x_row, 0, y_scale, 2 - y_scale // 2, 0, 0, _FIXED_ONE)


def _sdl_surface(surface: Surface) -> Any:
    size = surface.width, surface.height, surface.format.bits, surface.pitch
    wrapped = sdl2.SDL_CreateRGBSurfaceFrom(surface.address, *size, *surface.format.masks)
    sdl2.SDL_SetSurfaceBlendMode(wrapped, sdl2.SDL_BLENDMODE_NONE)
    if surface.format.kind == KIND.INDEXED:
        colours = surface.palette.ctypes.data_as(ctypes.POINTER(sdl2.SDL_Color))
        sdl2.SDL_SetPaletteColors(wrapped.contents.format.contents.palette, colours, 0, 256)
    return wrapped


def _address(pointer: Any) -> int:
    return ctypes.addressof(pointer.contents)


def native_call(function: Any, *arguments: int, keep_alive: object = None) -> Draw:
    """Prepare a native call. `keep_alive` owns the memory to which the arguments point."""
    words = (ctypes.c_long * 12)(*arguments)
    draw = partial(_repeater().repeat, function, words)
    vars(draw)["keep_alive"] = keep_alive
    return draw


@cache
def _repeater() -> ctypes.CDLL:
    with tempfile.TemporaryDirectory() as temporary:
        library = Path(temporary, "repeat.so")
        compiler.cc("-O2", "-shared", "-fPIC", PROGRAMS / "repeat.c", "-o", library)
        return ctypes.CDLL(str(library))
