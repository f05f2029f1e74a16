"""This module imitates a CRT, for a picture of `rows` rows that is scaled to `height` output rows.

Fractions are in 256ths. Scanlines only darken. The aperture grille, and the gain that makes up for
the scanlines, act on mid-tones and leave black and white alone. So no value is ever clamped, which
would show as moire.
"""

import cython
from cython import declare, inline, int, longlong, void
from cython import pointer as ptr
from cython.cimports.c_api import DWORD
from cython.cimports.freedirect.pixels.plane import as_words
from cython.cimports.libc.stdint import int16_t, uint16_t

MAX_STRENGTH = declare(cython.const[int], 88)
# How much a stripe of the aperture grille dims the other two colours.
GRILLE_DIMMING = declare(cython.const[int], 24)


def scanline_strength(rows: int, height: int) -> int:
    """Return the scanlines' strength.

    A scanline needs two output rows. At exactly two it has full strength. Just above two it would
    cause moire, so the strength starts again from 0, and is full from two and a half.
    """
    if height == 2 * rows:
        return MAX_STRENGTH
    return max(0, min(2 * MAX_STRENGTH * (height - 2 * rows) // rows, MAX_STRENGTH))


def brightness(y: longlong, rows: int, height: int, strength: int) -> int:
    """Return the brightness of output row `y`, which is lowest at the end of a frame row.

    The curve is nearly a cosine, which has no harmonics to alias.
    """
    phase: int = (y + 1) * rows * 512 // height % 512
    gap: int = max(phase - 256, 256 - phase)
    return 256 - (strength * (gap * gap * (3 * 256 - 2 * gap) >> 16) >> 8)  # smoothstep of `gap`


def grille_gain(x: int, strength: int) -> DWORD:
    """Return column x's gains as 0xRRGGBB, each plus GRILLE_DIMMING so that none is negative.

    The columns are red, green and blue stripes in turn, and each boosts its own colour.
    """
    return strength * 0x010101 + (3 * GRILLE_DIMMING << 16 - 8 * (x % 3))


def apply_grille(pixels: ptr[DWORD], grille_gains: ptr[DWORD], count: int) -> void:
    words: ptr[uint16_t] = as_words(pixels)
    gains: ptr[uint16_t] = as_words(grille_gains)
    for x in range(2 * count):
        low: uint16_t = _apply_gain(words[x] & 255, gains[x] & 255)
        high: uint16_t = _apply_gain(words[x] >> 8, gains[x] >> 8)
        words[x] = high << 8 | low


@inline
def _apply_gain(value: uint16_t, gain: uint16_t) -> uint16_t:
    mid_tone_weight: uint16_t = value * (255 - value)
    boost: int16_t = (mid_tone_weight >> 8) * (gain - GRILLE_DIMMING) + 128
    return value + (boost >> 8)
