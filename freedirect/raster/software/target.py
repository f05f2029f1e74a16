"""Moves a batch's pixels out of and into the colour sheet, and converts them in between."""

import cython
from cython.cimports.freedirect.pixels.colours import decode, encode
from cython.cimports.freedirect.pixels.plane import halves, load, store
from cython.cimports.freedirect.raster.software.arithmetic import split
from cython.cimports.freedirect.raster.software.work import (
    ALPHA,
    BLUE,
    GREEN,
    RED,
    Bench,
    Colour,
    Field,
    Target,
    new_channel,
    padded,
    pixel_at,
)
from cython.cimports.libc.stdint import int8_t
from cython.cimports.libc.string import memcpy
from cython.cimports.table import BYTE, DWORD, KIND_RGB, WORD, Plane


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
    if _is_565(target):
        _split_fields(bench, cython.address(colour), Field(0, 5), Field(5, 6), Field(11, 5))
    elif target.colour.plane.depth == 2:
        _split_fields(
            bench,
            cython.address(colour),
            target.fields[BLUE],
            target.fields[GREEN],
            target.fields[RED],
        )
        if format.alpha:
            colour.channels[ALPHA] = _widened(bench, target.fields[ALPHA])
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
    if _is_565(target):
        _join_fields(bench, colour[0], Field(0, 5), Field(5, 6), Field(11, 5))
    elif depth == 2:
        _join_fields(
            bench, colour[0], target.fields[BLUE], target.fields[GREEN], target.fields[RED]
        )
        _add_alpha(bench, colour.channels[ALPHA], target.fields[ALPHA])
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
def _is_565(target: cython.pointer[Target]) -> cython.bint:
    return target.colour.format.red == 0xF800 and target.colour.plane.depth == 2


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
def _split_fields(
    bench: cython.pointer[Bench], to: cython.pointer[Colour], blue: Field, green: Field, red: Field
) -> cython.void:
    to.channels[BLUE], to.channels[GREEN] = _widened(bench, blue), _widened(bench, green)
    to.channels[RED], to.channels[ALPHA] = _widened(bench, red), bench.full


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _widened(bench: cython.pointer[Bench], field: Field) -> cython.pointer[WORD]:
    to, pixels = new_channel(bench), halves(bench.old_pixels)
    most: WORD = (1 << field.size) - 1
    repeating: WORD = 0xFFFF // max(most, 1)
    for x in range(padded(bench.batch.count, 16)):
        to[x] = cython.cast(WORD, (pixels[x] >> (field.shift & 15) & most) * repeating) >> 8
    return to


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _join_fields(
    bench: cython.pointer[Bench], colour: Colour, blue: Field, green: Field, red: Field
) -> cython.void:
    if bench.plan.dithers:
        _join_narrowed(bench, colour, blue, green, red, True)
    else:
        _join_narrowed(bench, colour, blue, green, red, False)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _join_narrowed(
    bench: cython.pointer[Bench],
    colour: Colour,
    blue: Field,
    green: Field,
    red: Field,
    dithers: cython.bint,
) -> cython.void:
    to = halves(bench.new_pixels)
    for x in range(padded(bench.batch.count, 16)):
        threshold: WORD = bench.batch.thresholds[x]
        to[x] = (
            _narrowed(colour.channels[BLUE][x], blue, dithers, threshold)
            | _narrowed(colour.channels[GREEN][x], green, dithers, threshold)
            | _narrowed(colour.channels[RED][x], red, dithers, threshold)
        )


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _narrowed(value: WORD, field: Field, dithers: cython.bint, threshold: WORD) -> WORD:
    """A value that was widened from this field comes back as it was, even when dithered."""
    if dithers:
        value += (threshold >> ((field.size - 4) & 15)) - (value >> (field.size & 15))
    return value >> ((8 - field.size) & 15) << (field.shift & 15)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _add_alpha(
    bench: cython.pointer[Bench], alpha: cython.pointer[WORD], field: Field
) -> cython.void:
    to = halves(bench.new_pixels)
    for x in range(padded(bench.batch.count, 16) if field.size else 0):
        to[x] |= _narrowed(alpha[x], field, False, 0)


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
        kept: DWORD = cython.cast(int8_t, bench.batch.kept[x])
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
    if length > 64:
        memcpy(to, origin, length)
    elif length >= 32:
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
