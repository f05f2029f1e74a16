"""Converts rows between a sheet's own format and its `Layout`."""

import cython
from cython.cimports import table as c
from cython.cimports.freedirect.pixels.colours import decode, encode
from cython.cimports.freedirect.pixels.plane import load
from cython.cimports.table import BYTE, DWORD, Sheet

FARTHEST = cython.declare(cython.const[cython.double], 4294967295.0)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def layout_of(sheet: cython.pointer[Sheet]) -> Layout:
    if sheet.image.format.kind != c.KIND_DEPTH:
        return ARGB
    if sheet.depth_mask >> 24:
        return DEPTH_FLOAT
    return DEPTH_24 if sheet.depth_mask >> 16 else DEPTH_16


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def to_words(
    words: cython.pointer[DWORD],
    pixels: cython.pointer[BYTE],
    count: cython.int,
    sheet: cython.pointer[Sheet],
    palette: cython.pointer[DWORD],
) -> cython.void:
    layout: Layout = layout_of(sheet)
    if layout == ARGB:
        decode(words, pixels, count, cython.address(sheet.image.format), palette, cython.NULL)
        return
    depth: cython.int = sheet.image.plane.depth
    for x in range(count):
        pixel: DWORD = load(pixels + x * depth, depth)
        if layout == DEPTH_FLOAT:
            cython.cast(cython.p_float, words)[x] = pixel / FARTHEST
        else:
            words[x] = pixel << 16 | pixel if layout == DEPTH_16 else pixel << 8 | pixel >> 24


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def to_pixels(
    words: cython.pointer[DWORD], count: cython.int, sheet: cython.pointer[Sheet]
) -> cython.void:
    """In place."""
    layout: Layout = layout_of(sheet)
    if layout == ARGB:
        encode(words, count, cython.address(sheet.image.format))
        return
    for x in range(count):
        if layout == DEPTH_FLOAT:
            words[x] = cython.cast(DWORD, cython.cast(cython.p_float, words)[x] * FARTHEST + 0.5)
        else:
            words[x] = words[x] >> 16 if layout == DEPTH_16 else words[x] >> 8 | words[x] << 24


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def dither(
    words: cython.pointer[DWORD],
    left: cython.int,
    right: cython.int,
    y: cython.int,
    sheet: cython.pointer[Sheet],
) -> cython.void:
    """Round part of a row of colours by an ordered pattern. `to_pixels` takes the top bits."""
    pattern: BYTE[16] = [0, 8, 2, 10, 12, 4, 14, 6, 3, 11, 1, 9, 15, 7, 13, 5]
    form = cython.address(sheet.image.format)
    masks: DWORD[3] = [form.blue, form.green, form.red]
    for channel in range(3):
        brightest: DWORD = masks[channel] // (masks[channel] & -masks[channel])
        step: DWORD = 256 // (brightest + 1)
        values = cython.cast(cython.pointer[BYTE], words) + channel
        for x in range(left, right):
            threshold: DWORD = 16 * pattern[4 * (y & 3) + (x & 3)] + 8
            values[4 * x] = (values[4 * x] * brightest + threshold) // 255 * step
