"""This module converts pixels from and to 565, 1555 and 4444, which `green_bits` tells apart."""

from cython import bint, cast, declare, inline, int, void
from cython import pointer as ptr
from cython.cimports.c_api import WORD
from cython.cimports.freedirect.pixels.plane import as_words
from cython.cimports.freedirect.raster.software.pixel_pipeline.high_colour import BitField
from cython.cimports.freedirect.raster.software.structs import (
    ALPHA,
    BLUE,
    GREEN,
    RED,
    ColourChannels,
    Scratch,
    new_channel,
    round_up,
)


def unpack_high_colour(scratch: ptr[Scratch]) -> ColourChannels:
    """Unpack `scratch.old_pixels` into 8-bit channels."""
    if scratch.target.green_bits == 6:
        return _unpack(scratch, 6)
    return _unpack(scratch, 5) if scratch.target.green_bits == 5 else _unpack(scratch, 4)


def pack_high_colour(scratch: ptr[Scratch], colour: ptr[ColourChannels]) -> void:
    """Pack 8-bit channels into `scratch.new_pixels`."""
    if scratch.target.green_bits == 6:
        _pack(scratch, colour[0], 6)
    elif scratch.target.green_bits == 5:
        _pack(scratch, colour[0], 5)
    else:
        _pack(scratch, colour[0], 4)


@inline
def _field(green_bits: int, channel: int) -> BitField:
    red_blue_bits: int = min(green_bits, 5)
    if channel == BLUE:
        return BitField(0, red_blue_bits)
    if channel == GREEN:
        return BitField(red_blue_bits, green_bits)
    if channel == RED:
        return BitField(red_blue_bits + green_bits, red_blue_bits)
    return BitField(2 * red_blue_bits + green_bits, 16 - 2 * red_blue_bits - green_bits)


@inline
def _unpack(scratch: ptr[Scratch], green_bits: int) -> ColourChannels:
    colour = declare(ColourChannels)
    colour.channels[BLUE] = _unpack_channel(scratch, _field(green_bits, BLUE))
    colour.channels[GREEN] = _unpack_channel(scratch, _field(green_bits, GREEN))
    colour.channels[RED] = _unpack_channel(scratch, _field(green_bits, RED))
    colour.channels[ALPHA] = scratch.all_255
    if green_bits < 6 and scratch.target.colour.format.alpha:
        colour.channels[ALPHA] = _unpack_channel(scratch, _field(green_bits, ALPHA))
    return colour


@inline
def _unpack_channel(scratch: ptr[Scratch], field: BitField) -> ptr[WORD]:
    dest, pixels = new_channel(scratch), as_words(scratch.old_pixels)
    max_value: WORD = (1 << field.size) - 1
    replicate: WORD = 0xFFFF // max_value  # multiplying by this repeats the field's bits
    for x in range(round_up(scratch.batch.count, 16)):
        dest[x] = cast(WORD, (pixels[x] >> field.shift & max_value) * replicate) >> 8
    return dest


@inline
def _pack(scratch: ptr[Scratch], colour: ColourChannels, green_bits: int) -> void:
    if not scratch.target.colour.format.alpha:
        colour.channels[ALPHA] = scratch.zeros
    if scratch.plan.dithers:
        _pack_pixels(scratch, colour, green_bits, True)
    else:
        _pack_pixels(scratch, colour, green_bits, False)


@inline
def _pack_pixels(
    scratch: ptr[Scratch], colour: ColourChannels, green_bits: int, dithers: bint
) -> void:
    dest = as_words(scratch.new_pixels)
    for x in range(round_up(scratch.batch.count, 16)):
        pixel: WORD = 0
        for channel in range(4):
            field: BitField = _field(green_bits, channel)
            value: WORD = colour.channels[channel][x]
            if dithers and channel != ALPHA:
                # Subtracting the low bits that unpacking added keeps blending from adding noise.
                value += (scratch.batch.dither_thresholds[x] >> (field.size - 4)) - (
                    value >> field.size
                )
            pixel |= value >> (8 - field.size) << field.shift
        dest[x] = pixel
