"""This module compares and converts whole images, for textures, recordings, tools and plug-ins.

A Plane points to a rectangle of pixels, and an Image adds their format.
"""

from cython import address as addr
from cython import bint, cast, int, void
from cython import pointer as ptr
from cython.cimports.c_api import BOOL, BYTE, DWORD, RECT, ColourKey, Effects, Image, Plane
from cython.cimports.freedirect.pixels.blit import blit_clipped
from cython.cimports.freedirect.pixels.plane import as_argb, no_colour_key, no_effects, row_of
from cython.cimports.freedirect.pixels.rows import copy_plane
from cython.cimports.libc.stdlib import free, malloc
from cython.cimports.libc.string import memcmp


def find_changed_rect(a: Plane, b: Plane) -> RECT:
    """Return the smallest rectangle outside which two planes of bytes are equal."""
    bounds: RECT = RECT(a.width, 0, 0, 0)
    for y in range(a.height):
        row_a: ptr[BYTE] = a.pixels + y * a.pitch
        row_b: ptr[BYTE] = b.pixels + y * b.pitch
        if not memcmp(row_a, row_b, a.width):
            continue
        bounds.top, bounds.bottom = bounds.top if bounds.bottom else y, y + 1
        left: int = 0
        right: int = a.width
        while left < bounds.left and row_a[left] == row_b[left]:
            left += 1
        while right > bounds.right and row_a[right - 1] == row_b[right - 1]:
            right -= 1
        bounds.left, bounds.right = left, right
    return bounds


def xor_bytes(dest: Plane, source: Plane) -> void:
    for y in range(dest.height):
        dest_row: ptr[BYTE] = dest.pixels + y * dest.pitch
        source_row: ptr[BYTE] = source.pixels + y * source.pitch
        for x in range(dest.width):
            dest_row[x] ^= source_row[x]


def copy_bytes(dest: Plane, source: Plane) -> void:
    copy_plane(addr(dest), addr(source), no_colour_key())


def read_colours(out: Plane, source: Image, source_rect: RECT, key: ColourKey) -> int:
    """Convert to 0xAARRGGBB, with zero alpha where the key matches.

    Return the number of matching pixels, or -1 if out of memory.
    """
    if not convert_image(as_argb(out), source, source_rect, no_colour_key()):
        return -1
    if not key.mask:
        return 0
    # Blit with the key onto the inverted image. The pixels that stay inverted matched the key.
    keyed: Plane = out
    keyed.pixels = cast(ptr[BYTE], malloc(out.pitch * out.height))
    if not keyed.pixels:
        return -1
    for y in range(out.height):
        for x in range(out.width):
            row_of(addr(keyed), y)[x] = ~row_of(addr(out), y)[x]
    count: int = 0 if convert_image(as_argb(keyed), source, source_rect, key) else -1
    for y in range(out.height if count == 0 else 0):
        row = row_of(addr(out), y)
        for x in range(out.width):
            if row[x] != row_of(addr(keyed), y)[x]:
                row[x] &= 0xFFFFFF
                count += 1
    free(keyed.pixels)
    return count


def write_colours(dest: Image, colours: Plane) -> BOOL:
    return convert_image(
        dest, as_argb(colours), RECT(0, 0, colours.width, colours.height), no_colour_key()
    )


def replace_black(colours: Plane, colour: DWORD) -> void:
    for y in range(colours.height):
        row = row_of(addr(colours), y)
        for x in range(colours.width):
            row[x] = row[x] if row[x] & 0xFFFFFF else colour


def convert_image(dest: Image, source: Image, source_rect: RECT, key: ColourKey) -> bint:
    """Blit `source_rect` onto the whole destination, with a key. Return false if out of memory."""
    rect: RECT = RECT(0, 0, dest.plane.width, dest.plane.height)
    effects: Effects = no_effects()
    effects.source_key = key
    return blit_clipped(rect, dest, rect, source, source_rect, effects)
