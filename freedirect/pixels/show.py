"""Getting a picture ready for the screen: what has changed, and its colours at 32 bits."""

import cython
from cython.cimports.freedirect.pixels.plane import load
from cython.cimports.libc.stdint import uint8_t, uint16_t
from cython.cimports.table import DWORD, RECT, Colours, Plane


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def update(copy: cython.pointer[Plane], original: cython.pointer[Plane]) -> RECT:
    """Make `copy` equal to `original`, and return the rows that differed."""
    changed: RECT = RECT(0, 0, copy.width, 0)
    length: cython.int = copy.width * copy.depth
    for y in range(copy.height):
        old: cython.pointer[uint8_t] = copy.pixels + y * copy.pitch
        new: cython.pointer[uint8_t] = original.pixels + y * original.pitch
        difference: uint8_t = 0
        for x in range(length):
            byte: uint8_t = new[x]
            difference |= old[x] ^ byte
            old[x] = byte
        if difference:
            changed.top = changed.top if changed.bottom else y
            changed.bottom = y + 1
    return changed


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def expand(
    target: cython.pointer[Plane], source: cython.pointer[Plane], colours: cython.pointer[Colours]
) -> cython.void:
    """Convert a display mode's pixels to 0x00RRGGBB."""
    table: DWORD[256]
    if source.depth == 1:
        for index in range(256):
            entry: DWORD = colours.palette[index]
            table[index] = (entry & 0xFF) << 16 | (entry & 0xFF00) | (entry >> 16 & 0xFF)
    width: cython.int = source.width
    for y in range(source.height):
        to: cython.pointer[DWORD] = cython.cast(
            cython.pointer[DWORD], target.pixels + y * target.pitch
        )
        origin: cython.pointer[uint8_t] = source.pixels + y * source.pitch
        if source.depth == 1:
            for x in range(width):
                to[x] = table[origin[x]]
        elif source.depth == 2:
            _expand_row(to, origin, width, 6 if colours.green == 0x7E0 else 5)
        elif source.depth == 3:
            for x in range(width):
                to[x] = load(origin + 3 * x, 3)
        else:
            for x in range(width):
                to[x] = load(origin + 4 * x, 4) & 0xFFFFFF


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _expand_row(
    to: cython.pointer[DWORD],
    origin: cython.pointer[uint8_t],
    width: cython.int,
    green_bits: cython.int,
) -> cython.void:
    """A channel's top bits are repeated below it, so that full brightness is 255."""
    for x in range(width):
        pixel: DWORD = cython.cast(cython.pointer[uint16_t], origin)[x]
        red_blue: DWORD = (pixel >> (5 + green_bits) & 31) << 19 | (pixel & 31) << 3
        green: DWORD = pixel << (11 - green_bits) & (0xFF00 << (8 - green_bits) & 0xFF00)
        to[x] = red_blue | (red_blue >> 5 & 0x070007) | green | (green >> green_bits & 0xFF00)
