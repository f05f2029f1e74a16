"""This module reads, writes and converts the target's pixels under a batch of fragments."""

from cython import NULL, bint, cast, inline, int, void
from cython import address as addr
from cython import pointer as ptr
from cython.cimports.c_api import BYTE, DWORD, KIND_RGB, Plane
from cython.cimports.freedirect.pixels.formats.colours import decode_row, encode_row
from cython.cimports.freedirect.pixels.plane import load_pixel, store_pixel
from cython.cimports.freedirect.pixels.vectors import Lanes16, zip_high, zip_low
from cython.cimports.freedirect.raster.software.lanes import load_words, store_dwords
from cython.cimports.freedirect.raster.software.pixel_pipeline.channel_maths import split_channels
from cython.cimports.freedirect.raster.software.pixel_pipeline.high_colour import (
    pack_high_colour,
    unpack_high_colour,
)
from cython.cimports.freedirect.raster.software.structs import (
    ALPHA,
    BLUE,
    GREEN,
    RED,
    ColourChannels,
    Scratch,
    TargetInfo,
    pixel_at,
    round_up,
)
from cython.cimports.libc.string import memcpy


def read_old_pixels(scratch: ptr[Scratch]) -> void:
    """Read the pixels under the batch, for blending and for restoring discarded fragments."""
    _copy_spans(scratch, cast(ptr[BYTE], scratch.old_pixels), False)


def old_colour(scratch: ptr[Scratch]) -> ColourChannels:
    target = scratch.target
    format = addr(target.colour.format)
    colour: ColourChannels
    if target.green_bits:  # 565, 1555 or 4444
        colour = unpack_high_colour(scratch)
    elif _is_argb32(target):
        split_channels(scratch, addr(colour), scratch.old_pixels, format.alpha != 0)
    else:
        source = cast(ptr[BYTE], scratch.old_pixels)
        decode_row(
            scratch.decoded, source, scratch.batch.count, format, target.palette_colours, NULL
        )
        split_channels(scratch, addr(colour), scratch.decoded, True)
    _swap_red_blue(target, addr(colour))
    return colour


def write_colour(scratch: ptr[Scratch], colour: ptr[ColourChannels]) -> void:
    target = scratch.target
    pixel_size = target.colour.plane.bytes_per_pixel
    pixels = cast(ptr[BYTE], scratch.new_pixels)
    _swap_red_blue(target, colour)
    if target.green_bits:
        pack_high_colour(scratch, colour)
    else:
        _pack_argb32(scratch, colour[0])
        if not _is_argb32(target):
            encode_row(scratch.new_pixels, scratch.batch.count, addr(target.colour.format))
            for x in range(scratch.batch.count if pixel_size < 4 else 0):
                store_pixel(pixels + pixel_size * x, pixel_size, scratch.new_pixels[x])
    if scratch.plan.discards:
        if pixel_size == 2:
            _restore_discarded(scratch, 2)
        elif pixel_size == 4:
            _restore_discarded(scratch, 4)
        else:
            _restore_discarded(scratch, pixel_size)
    _copy_spans(scratch, pixels, True)


@inline
def _swap_red_blue(target: ptr[TargetInfo], colour: ptr[ColourChannels]) -> void:
    if target.red_blue_swapped:
        colour.channels[BLUE], colour.channels[RED] = colour.channels[RED], colour.channels[BLUE]


@inline
def _is_argb32(target: ptr[TargetInfo]) -> bint:
    """Return whether the target's pixels are 0xAARRGGBB, with or without the alpha."""
    format = addr(target.colour.format)
    return format.kind == KIND_RGB and format.bits == 32 and format.red == 0xFF0000


@inline
def _pack_argb32(scratch: ptr[Scratch], colour: ColourChannels) -> void:
    blue, green, red = colour.channels[BLUE], colour.channels[GREEN], colour.channels[RED]
    alpha = colour.channels[ALPHA] if scratch.target.colour.format.alpha else addr(scratch.zeros[0])
    for x in range(0, scratch.batch.count, 8):
        low: Lanes16 = load_words(blue + x) | load_words(green + x) << 8
        high: Lanes16 = load_words(red + x) | load_words(alpha + x) << 8
        store_dwords(addr(scratch.new_pixels[x]), zip_low(low, high))
        store_dwords(addr(scratch.new_pixels[x + 4]), zip_high(low, high))


@inline
def _restore_discarded(scratch: ptr[Scratch], pixel_size: int) -> void:
    new, old = (cast(ptr[BYTE], scratch.new_pixels), cast(ptr[BYTE], scratch.old_pixels))
    for x in range(round_up(scratch.batch.count, 16)):
        keep_mask: DWORD = scratch.batch.keep_mask[x]
        offset: int = pixel_size * x
        store_pixel(
            new + offset,
            pixel_size,
            load_pixel(new + offset, pixel_size) & keep_mask
            | load_pixel(old + offset, pixel_size) & ~keep_mask,
        )


@inline
def _copy_spans(scratch: ptr[Scratch], packed: ptr[BYTE], to_target: bint) -> void:
    plane: Plane = scratch.target.colour.plane
    for index in range(scratch.batch.span_count):
        span = addr(scratch.batch.spans[index])
        in_target = pixel_at(addr(plane), span.x, span.y)
        length = span.count * plane.bytes_per_pixel
        _copy(in_target if to_target else packed, packed if to_target else in_target, length)
        packed += length


@inline
def _copy(dest: ptr[BYTE], source: ptr[BYTE], length: int) -> void:
    """Copy bytes inline, because most spans are too short to be worth a call to memcpy."""
    while length > 64:
        memcpy(dest, source, 32)
        dest, source, length = dest + 32, source + 32, length - 32
    if length >= 32:
        _copy_ends(dest, source, length, 32)
    elif length >= 16:
        _copy_ends(dest, source, length, 16)
    elif length >= 8:
        _copy_ends(dest, source, length, 8)
    elif length >= 4:
        _copy_ends(dest, source, length, 4)
    elif length >= 2:
        _copy_ends(dest, source, length, 2)
    else:
        dest[0] = source[0]


@inline
def _copy_ends(dest: ptr[BYTE], source: ptr[BYTE], length: int, block: int) -> void:
    """Copy between one and two blocks, as a first and a last block that may overlap."""
    memcpy(dest, source, block)
    memcpy(dest + length - block, source + length - block, block)
