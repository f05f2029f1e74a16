"""Reads DXT1 to DXT5: blocks of 4x4 pixels, each a choice among blends of two colours."""

import cython
from cython.cimports.freedirect.pixels.colours import decode
from cython.cimports.freedirect.pixels.plane import load
from cython.cimports.table import BYTE, DWORD, KIND_RGB, Format, Image


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def texel(image: cython.pointer[Image], x: cython.int, y: cython.int) -> DWORD:
    """As 0xAARRGGBB."""
    variant: cython.int = (image.format.fourcc >> 24) - ord("0")
    place: cython.int = (y & 3) * 4 + (x & 3)
    block: cython.pointer[BYTE] = (
        image.plane.pixels + (y >> 2) * image.plane.pitch + (x >> 2) * 2 * image.format.bits
    )
    if variant == 1:
        return _colour(block, place, load(block, 2) > load(block + 2, 2))
    alpha: DWORD = (
        (block[place >> 1] >> 4 * (place & 1) & 15) * 17 if variant < 4 else _alpha(block, place)
    )
    return _colour(block + 8, place, True) & 0xFFFFFF | alpha << 24


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _colour(block: cython.pointer[BYTE], place: cython.int, four_colours: cython.bint) -> DWORD:
    ends: DWORD[2]
    rgb565: Format = Format(0, KIND_RGB, 16, 0xF800, 0x7E0, 0x1F, 0, 0, cython.NULL, cython.NULL)
    decode(ends, block, 2, cython.address(rgb565), cython.NULL, cython.NULL)
    choice: cython.int = load(block + 4, 4) >> 2 * place & 3
    if choice == 3 and not four_colours:
        return 0
    colour: DWORD = 0
    for shift in range(0, 32, 8):
        first: cython.int = ends[0] >> shift & 255
        colour |= _blend(first, ends[1] >> shift & 255, choice, 3 if four_colours else 2) << shift
    return colour


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _alpha(block: cython.pointer[BYTE], place: cython.int) -> DWORD:
    choice: cython.int = load(block + 2 + 3 * (place >> 3), 3) >> 3 * (place & 7) & 7
    if block[0] > block[1]:
        return _blend(block[0], block[1], choice, 7)
    return _blend(block[0], block[1], choice, 5) if choice < 6 else 255 * (choice - 6)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _blend(first: cython.int, second: cython.int, choice: cython.int, steps: cython.int) -> DWORD:
    """Choices 0 and 1 are the two ends; the rest lie evenly between them."""
    weight: cython.int = choice - 1 if choice > 1 else choice * steps
    return (first * (steps - weight) + second * weight + steps // 2) // steps
