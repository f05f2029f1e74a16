"""This module reads and writes a batch's pixels in the colour buffer, and converts their format."""

import cython
from cython.cimports.freedirect.pixels.formats.colours import decode_row, encode_row
from cython.cimports.freedirect.pixels.plane import as_words, load_pixel, store_pixel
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
from cython.cimports.table import BYTE, DWORD, KIND_RGB, Plane


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def read_old_pixels(scratch: cython.pointer[Scratch]) -> cython.void:
    """Read the pixels under the batch, for blending and for restoring discarded fragments."""
    _copy_spans(scratch, cython.cast(cython.pointer[BYTE], scratch.old_pixels), False)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def old_colour(scratch: cython.pointer[Scratch]) -> ColourChannels:
    target = scratch.target
    format = cython.address(target.colour.format)
    colour: ColourChannels
    if target.green_bits:
        colour = unpack_high_colour(scratch)
    elif _is_argb32(target):
        split_channels(scratch, cython.address(colour), scratch.old_pixels, format.alpha != 0)
    else:
        source = cython.cast(cython.pointer[BYTE], scratch.old_pixels)
        decode_row(
            scratch.decoded,
            source,
            scratch.batch.count,
            format,
            target.palette_colours,
            cython.NULL,
        )
        split_channels(scratch, cython.address(colour), scratch.decoded, True)
    _swap_red_blue(target, cython.address(colour))
    return colour


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def write_colour(
    scratch: cython.pointer[Scratch], colour: cython.pointer[ColourChannels]
) -> cython.void:
    target = scratch.target
    pixel_size = target.colour.plane.bytes_per_pixel
    pixels = cython.cast(cython.pointer[BYTE], scratch.new_pixels)
    _swap_red_blue(target, colour)
    if target.green_bits:
        pack_high_colour(scratch, colour)
    else:
        _pack_argb32(scratch, colour[0])
        if not _is_argb32(target):
            encode_row(
                scratch.new_pixels, scratch.batch.count, cython.address(target.colour.format)
            )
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


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _swap_red_blue(
    target: cython.pointer[TargetInfo], colour: cython.pointer[ColourChannels]
) -> cython.void:
    if target.red_blue_swapped:
        colour.channels[BLUE], colour.channels[RED] = colour.channels[RED], colour.channels[BLUE]


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _is_argb32(target: cython.pointer[TargetInfo]) -> cython.bint:
    """Return whether the target's pixels are 0xAARRGGBB, with or without the alpha."""
    format = cython.address(target.colour.format)
    return format.kind == KIND_RGB and format.bits == 32 and format.red == 0xFF0000


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _pack_argb32(scratch: cython.pointer[Scratch], colour: ColourChannels) -> cython.void:
    dest = as_words(scratch.new_pixels)
    blue, green, red = colour.channels[BLUE], colour.channels[GREEN], colour.channels[RED]
    alpha = (
        colour.channels[ALPHA]
        if scratch.target.colour.format.alpha
        else cython.address(scratch.zeros[0])
    )
    for x in range(round_up(scratch.batch.count, 16)):
        dest[2 * x], dest[2 * x + 1] = blue[x] | green[x] << 8, red[x] | alpha[x] << 8


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _restore_discarded(scratch: cython.pointer[Scratch], pixel_size: cython.int) -> cython.void:
    new, old = (
        cython.cast(cython.pointer[BYTE], scratch.new_pixels),
        cython.cast(cython.pointer[BYTE], scratch.old_pixels),
    )
    for x in range(round_up(scratch.batch.count, 16)):
        keep_mask: DWORD = scratch.batch.keep_mask[x]
        offset: cython.int = pixel_size * x
        store_pixel(
            new + offset,
            pixel_size,
            load_pixel(new + offset, pixel_size) & keep_mask
            | load_pixel(old + offset, pixel_size) & ~keep_mask,
        )


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _copy_spans(
    scratch: cython.pointer[Scratch], packed: cython.pointer[BYTE], to_target: cython.bint
) -> cython.void:
    plane: Plane = scratch.target.colour.plane
    for index in range(scratch.batch.span_count):
        span = cython.address(scratch.batch.spans[index])
        in_target, length = (
            pixel_at(cython.address(plane), span.x, span.y),
            span.count * plane.bytes_per_pixel,
        )
        _copy(in_target if to_target else packed, packed if to_target else in_target, length)
        packed += length


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _copy(
    dest: cython.pointer[BYTE], source: cython.pointer[BYTE], length: cython.int
) -> cython.void:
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


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _copy_ends(
    dest: cython.pointer[BYTE], source: cython.pointer[BYTE], length: cython.int, block: cython.int
) -> cython.void:
    memcpy(dest, source, block)
    memcpy(dest + length - block, source + length - block, block)
