"""This module moves pixels between their own size and one DWORD each, and keeps their values."""

from cython import bint, inline, int, void
from cython import pointer as ptr
from cython.cimports.c_api import BYTE, DWORD
from cython.cimports.freedirect.pixels.plane import load_pixel, store_pixel


def widen_row(dest: ptr[DWORD], source: ptr[BYTE], count: int, pixel_size: int) -> void:
    _widen_or_narrow(True, source, dest, count, pixel_size)


def narrow_row(dest: ptr[BYTE], pixels: ptr[DWORD], count: int, pixel_size: int) -> void:
    _widen_or_narrow(False, dest, pixels, count, pixel_size)


@inline
def _widen_or_narrow(
    widen: bint, narrow: ptr[BYTE], wide: ptr[DWORD], count: int, pixel_size: int
) -> void:
    """Dispatch on the pixel size, so that each size gets its own vectorized loop."""
    if pixel_size == 1:
        _widen_or_narrow_sized(widen, narrow, wide, count, 1)
    elif pixel_size == 2:
        _widen_or_narrow_sized(widen, narrow, wide, count, 2)
    elif pixel_size == 3:
        _widen_or_narrow_sized(widen, narrow, wide, count, 3)
    else:
        _widen_or_narrow_sized(widen, narrow, wide, count, 4)


@inline
def _widen_or_narrow_sized(
    widen: bint, narrow: ptr[BYTE], wide: ptr[DWORD], count: int, pixel_size: int
) -> void:
    for x in range(count):
        if widen:
            wide[x] = load_pixel(narrow + pixel_size * x, pixel_size)
        else:
            store_pixel(narrow + pixel_size * x, pixel_size, wide[x])
