"""Converts a batch's pixels from and to 565, 1555 and 4444, with or without their alpha."""

import cython
from cython.cimports.freedirect.pixels.plane import halves
from cython.cimports.freedirect.raster.software.work import (
    ALPHA,
    BLUE,
    GREEN,
    RED,
    Bench,
    Colour,
    new_channel,
    padded,
)
from cython.cimports.table import WORD

# A channel's place in a pixel.
Field = cython.struct(shift=cython.int, size=cython.int)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def widen(bench: cython.pointer[Bench]) -> Colour:
    """The old pixels."""
    if bench.target.green_bits == 6:
        return _widen(bench, 6)
    return _widen(bench, 5) if bench.target.green_bits == 5 else _widen(bench, 4)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def narrow(bench: cython.pointer[Bench], colour: cython.pointer[Colour]) -> cython.void:
    """To the new pixels."""
    if bench.target.green_bits == 6:
        _narrow(bench, colour[0], 6)
    elif bench.target.green_bits == 5:
        _narrow(bench, colour[0], 5)
    else:
        _narrow(bench, colour[0], 4)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _field(green_bits: cython.int, channel: cython.int) -> Field:
    others: cython.int = min(green_bits, 5)
    if channel == BLUE:
        return Field(0, others)
    if channel == GREEN:
        return Field(others, green_bits)
    if channel == RED:
        return Field(others + green_bits, others)
    return Field(2 * others + green_bits, 16 - 2 * others - green_bits)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _widen(bench: cython.pointer[Bench], green_bits: cython.int) -> Colour:
    colour: Colour
    colour.channels[BLUE] = _widened(bench, _field(green_bits, BLUE))
    colour.channels[GREEN] = _widened(bench, _field(green_bits, GREEN))
    colour.channels[RED] = _widened(bench, _field(green_bits, RED))
    colour.channels[ALPHA] = bench.full
    if green_bits < 6 and bench.target.colour.format.alpha:
        colour.channels[ALPHA] = _widened(bench, _field(green_bits, ALPHA))
    return colour


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _widened(bench: cython.pointer[Bench], field: Field) -> cython.pointer[WORD]:
    to, pixels = new_channel(bench), halves(bench.old_pixels)
    most: WORD = (1 << field.size) - 1
    repeating: WORD = 0xFFFF // most
    for x in range(padded(bench.batch.count, 16)):
        to[x] = cython.cast(WORD, (pixels[x] >> field.shift & most) * repeating) >> 8
    return to


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _narrow(bench: cython.pointer[Bench], colour: Colour, green_bits: cython.int) -> cython.void:
    if not bench.target.colour.format.alpha:
        colour.channels[ALPHA] = bench.zeros
    if bench.plan.dithers:
        _join(bench, colour, green_bits, True)
    else:
        _join(bench, colour, green_bits, False)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _join(
    bench: cython.pointer[Bench], colour: Colour, green_bits: cython.int, dithers: cython.bint
) -> cython.void:
    to = halves(bench.new_pixels)
    for x in range(padded(bench.batch.count, 16)):
        pixel: WORD = 0
        for channel in range(4):
            field: Field = _field(green_bits, channel)
            value: WORD = colour.channels[channel][x]
            if dithers and channel != ALPHA:
                # This leaves a widened value as it was, so that blending adds no noise of its own.
                value += (bench.batch.thresholds[x] >> (field.size - 4)) - (value >> field.size)
            pixel |= value >> (8 - field.size) << field.shift
        to[x] = pixel
