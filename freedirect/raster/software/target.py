"""Moves a batch's pixels out of and into the colour sheet, and converts them in between."""

import cython
from cython.cimports.freedirect.pixels.colours import decode, encode
from cython.cimports.freedirect.pixels.plane import halves, load, store
from cython.cimports.freedirect.raster.software.arithmetic import split
from cython.cimports.freedirect.raster.software.high_colour import narrow, widen
from cython.cimports.freedirect.raster.software.work import (
    ALPHA,
    BLUE,
    GREEN,
    RED,
    Bench,
    Colour,
    Target,
    padded,
    pixel_at,
)
from cython.cimports.libc.string import memcpy
from cython.cimports.table import BYTE, DWORD, KIND_RGB, Plane


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def fetch(bench: cython.pointer[Bench]) -> cython.void:
    """What the batch's pixels hold now, for `old_colour`, and for `write` if some are discarded."""
    _move(bench, cython.cast(cython.pointer[BYTE], bench.old_pixels), False)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def old_colour(bench: cython.pointer[Bench]) -> Colour:
    target = bench.target
    format = cython.address(target.colour.format)
    colour: Colour
    if target.green_bits:
        colour = widen(bench)
    elif _is_plain(target):
        split(bench, cython.address(colour), bench.old_pixels, format.alpha != 0)
    else:
        origin = cython.cast(cython.pointer[BYTE], bench.old_pixels)
        decode(
            bench.decoded, origin, bench.batch.count, format, target.palette_colours, cython.NULL
        )
        split(bench, cython.address(colour), bench.decoded, True)
    _swap_if_needed(target, cython.address(colour))
    return colour


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def write(bench: cython.pointer[Bench], colour: cython.pointer[Colour]) -> cython.void:
    target = bench.target
    depth = target.colour.plane.depth
    pixels = cython.cast(cython.pointer[BYTE], bench.new_pixels)
    _swap_if_needed(target, colour)
    if target.green_bits:
        narrow(bench, colour)
    else:
        _join_bytes(bench, colour[0])
        if not _is_plain(target):
            encode(bench.new_pixels, bench.batch.count, cython.address(target.colour.format))
            for x in range(bench.batch.count if depth < 4 else 0):
                store(pixels + depth * x, depth, bench.new_pixels[x])
    if bench.plan.discards:
        if depth == 2:
            _restore_discarded(bench, 2)
        elif depth == 4:
            _restore_discarded(bench, 4)
        else:
            _restore_discarded(bench, depth)
    _move(bench, pixels, True)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _swap_if_needed(target: cython.pointer[Target], colour: cython.pointer[Colour]) -> cython.void:
    if target.swapped:
        colour.channels[BLUE], colour.channels[RED] = colour.channels[RED], colour.channels[BLUE]


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _is_plain(target: cython.pointer[Target]) -> cython.bint:
    """0xAARRGGBB, or that without alpha."""
    format = cython.address(target.colour.format)
    return format.kind == KIND_RGB and format.bits == 32 and format.red == 0xFF0000


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _join_bytes(bench: cython.pointer[Bench], colour: Colour) -> cython.void:
    to = halves(bench.new_pixels)
    blue, green, red = colour.channels[BLUE], colour.channels[GREEN], colour.channels[RED]
    alpha = (
        colour.channels[ALPHA]
        if bench.target.colour.format.alpha
        else cython.address(bench.zeros[0])
    )
    for x in range(padded(bench.batch.count, 16)):
        to[2 * x], to[2 * x + 1] = blue[x] | green[x] << 8, red[x] | alpha[x] << 8


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _restore_discarded(bench: cython.pointer[Bench], depth: cython.int) -> cython.void:
    new, old = (
        cython.cast(cython.pointer[BYTE], bench.new_pixels),
        cython.cast(cython.pointer[BYTE], bench.old_pixels),
    )
    for x in range(padded(bench.batch.count, 16)):
        kept: DWORD = bench.batch.kept[x]
        at: cython.int = depth * x
        store(new + at, depth, load(new + at, depth) & kept | load(old + at, depth) & ~kept)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _move(
    bench: cython.pointer[Bench], packed: cython.pointer[BYTE], into_sheet: cython.bint
) -> cython.void:
    plane: Plane = bench.target.colour.plane
    for index in range(bench.batch.span_count):
        span = cython.address(bench.batch.spans[index])
        in_sheet, length = pixel_at(cython.address(plane), span.x, span.y), span.count * plane.depth
        _copy(in_sheet if into_sheet else packed, packed if into_sheet else in_sheet, length)
        packed += length


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _copy(
    to: cython.pointer[BYTE], origin: cython.pointer[BYTE], length: cython.int
) -> cython.void:
    """Most spans are too short to be worth a call."""
    while length > 64:
        memcpy(to, origin, 32)
        to, origin, length = to + 32, origin + 32, length - 32
    if length >= 32:
        _copy_ends(to, origin, length, 32)
    elif length >= 16:
        _copy_ends(to, origin, length, 16)
    elif length >= 8:
        _copy_ends(to, origin, length, 8)
    elif length >= 4:
        _copy_ends(to, origin, length, 4)
    elif length >= 2:
        _copy_ends(to, origin, length, 2)
    else:
        to[0] = origin[0]


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _copy_ends(
    to: cython.pointer[BYTE], origin: cython.pointer[BYTE], length: cython.int, block: cython.int
) -> cython.void:
    memcpy(to, origin, block)
    memcpy(to + length - block, origin + length - block, block)
