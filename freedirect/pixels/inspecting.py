"""What textures, recordings, diagnostics and plug-ins do to whole pictures."""

import cython
from cython.cimports.freedirect.pixels.blit import blit_within
from cython.cimports.freedirect.pixels.plane import as_argb, no_effects, no_key, row_of
from cython.cimports.freedirect.pixels.rows import copy
from cython.cimports.libc.stdlib import free, malloc
from cython.cimports.libc.string import memcmp
from cython.cimports.table import BOOL, BYTE, DWORD, RECT, Effects, Image, Key, Plane


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def differing(one: Plane, other: Plane) -> RECT:
    """The least rectangle outside which two planes of bytes are equal."""
    found: RECT = RECT(one.width, 0, 0, 0)
    for y in range(one.height):
        first: cython.pointer[BYTE] = one.pixels + y * one.pitch
        second: cython.pointer[BYTE] = other.pixels + y * other.pitch
        if not memcmp(first, second, one.width):
            continue
        found.top, found.bottom = found.top if found.bottom else y, y + 1
        left: cython.int = 0
        right: cython.int = one.width
        while left < found.left and first[left] == second[left]:
            left += 1
        while right > found.right and first[right - 1] == second[right - 1]:
            right -= 1
        found.left, found.right = left, right
    return found


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def toggle_bytes(target: Plane, source: Plane) -> cython.void:
    for y in range(target.height):
        to: cython.pointer[BYTE] = target.pixels + y * target.pitch
        origin: cython.pointer[BYTE] = source.pixels + y * source.pitch
        for x in range(target.width):
            to[x] ^= origin[x]


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def copy_bytes(target: Plane, source: Plane) -> cython.void:
    copy(cython.address(target), cython.address(source), no_key())


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def read_colours(out: Plane, source: Image, taken: RECT, key: Key) -> cython.int:
    """As 0xAARRGGBB, with no alpha where the key matches. Returns how often it does, or -1."""
    if not convert(as_argb(out), source, taken, no_key()):
        return -1
    if not key.mask:
        return 0
    # What a keyed blit leaves out stays unlike the first picture.
    drawn: Plane = out
    drawn.pixels = cython.cast(cython.pointer[BYTE], malloc(out.pitch * out.height))
    if not drawn.pixels:
        return -1
    for y in range(out.height):
        for x in range(out.width):
            row_of(cython.address(drawn), y)[x] = ~row_of(cython.address(out), y)[x]
    count: cython.int = 0 if convert(as_argb(drawn), source, taken, key) else -1
    for y in range(out.height if count == 0 else 0):
        row = row_of(cython.address(out), y)
        for x in range(out.width):
            if row[x] != row_of(cython.address(drawn), y)[x]:
                row[x] &= 0xFFFFFF
                count += 1
    free(drawn.pixels)
    return count


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def write_colours(target: Image, colours: Plane) -> BOOL:
    return convert(target, as_argb(colours), RECT(0, 0, colours.width, colours.height), no_key())


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def replace_black(colours: Plane, colour: DWORD) -> cython.void:
    for y in range(colours.height):
        row = row_of(cython.address(colours), y)
        for x in range(colours.width):
            row[x] = row[x] if row[x] & 0xFFFFFF else colour


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def convert(target: Image, source: Image, taken: RECT, key: Key) -> cython.bint:
    """Onto all of the target, but for what the key leaves out. False if there is no memory."""
    area: RECT = RECT(0, 0, target.plane.width, target.plane.height)
    effects: Effects = no_effects()
    effects.source_key = key
    return blit_within(area, target, area, source, taken, effects)
