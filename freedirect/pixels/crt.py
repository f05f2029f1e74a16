"""The look of a picture tube, for `rows` of a frame shown on `height` rows. Fractions are 256ths.

Scanlines only darken. The grille, and the light that makes up for the scanlines, act on the middle
tones and spare black and white. So nothing is ever clipped, which would show as moire.
"""

import cython
from cython.cimports.freedirect.pixels.plane import halves
from cython.cimports.libc.stdint import int16_t, uint16_t
from cython.cimports.table import DWORD

DEEPEST = cython.declare(cython.const[cython.int], 88)
GRILLE = cython.declare(cython.const[cython.int], 24)  # what a stripe takes from two colours


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def scanline_depth(rows: cython.int, height: cython.int) -> cython.int:
    """A line needs two rows. With only a little more it would beat against them, so it fades."""
    if height == 2 * rows:
        return DEEPEST
    return max(0, min(2 * DEEPEST * (height - 2 * rows) // rows, DEEPEST))


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def brightness(
    y: cython.longlong, rows: cython.int, height: cython.int, depth: cython.int
) -> cython.int:
    """Nearly a cosine, which has no overtones to alias. It is darkest as a frame's row ends."""
    phase: cython.int = (y + 1) * rows * 512 // height % 512
    gap: cython.int = max(phase - 256, 256 - phase)
    return 256 - (depth * (gap * gap * (3 * 256 - 2 * gap) >> 16) >> 8)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def phosphor(x: cython.int, depth: cython.int) -> DWORD:
    """How much a column lifts each colour, plus GRILLE. The stripes are red, green and blue."""
    return depth * 0x010101 + (3 * GRILLE << 16 - 8 * (x % 3))


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def glow(
    pixels: cython.pointer[DWORD], phosphors: cython.pointer[DWORD], count: cython.int
) -> cython.void:
    pairs: cython.pointer[uint16_t] = halves(pixels)
    lifts: cython.pointer[uint16_t] = halves(phosphors)
    for x in range(2 * count):
        low: uint16_t = _lifted(pairs[x] & 255, lifts[x] & 255)
        high: uint16_t = _lifted(pairs[x] >> 8, lifts[x] >> 8)
        pairs[x] = high << 8 | low


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _lifted(value: uint16_t, lift: uint16_t) -> uint16_t:
    room: uint16_t = value * (255 - value)
    gain: int16_t = (room >> 8) * (lift - GRILLE) + 128
    return value + (gain >> 8)
