"""This module converts pixels between a target's format and OpenGL's 32-bit transfer format."""

import cython
from cython import NULL, cast, declare, double, int, p_float, void
from cython import address as addr
from cython import pointer as ptr
from cython.cimports import c_api as c
from cython.cimports.c_api import BYTE, DWORD, RenderTarget
from cython.cimports.freedirect.pixels.formats.colours import decode_row, encode_row
from cython.cimports.freedirect.pixels.plane import load_pixel
from cython.cimports.freedirect.raster.opengl.transfer import (
    ARGB,
    DEPTH_16,
    DEPTH_24,
    DEPTH_FLOAT,
    TransferFormat,
)

MAX_DEPTH = declare(cython.const[double], 4294967295.0)


def transfer_format_of(target: ptr[RenderTarget]) -> TransferFormat:
    if target.image.format.kind != c.KIND_DEPTH:
        return ARGB
    if target.depth_mask >> 24:
        return DEPTH_FLOAT
    return DEPTH_24 if target.depth_mask >> 16 else DEPTH_16


def to_gl_pixels(
    gl_pixels: ptr[DWORD],
    pixels: ptr[BYTE],
    count: int,
    target: ptr[RenderTarget],
    palette: ptr[DWORD],
) -> void:
    transfer_format: TransferFormat = transfer_format_of(target)
    if transfer_format == ARGB:
        decode_row(gl_pixels, pixels, count, addr(target.image.format), palette, NULL)
        return
    pixel_size: int = target.image.plane.bytes_per_pixel
    for x in range(count):
        pixel: DWORD = load_pixel(pixels + x * pixel_size, pixel_size)
        if transfer_format == DEPTH_FLOAT:
            cast(p_float, gl_pixels)[x] = pixel / MAX_DEPTH
        else:
            gl_pixels[x] = (
                pixel << 16 | pixel if transfer_format == DEPTH_16 else pixel << 8 | pixel >> 24
            )


def to_target_pixels(gl_pixels: ptr[DWORD], count: int, target: ptr[RenderTarget]) -> void:
    """Convert pixels from the transfer format to the target's format, in place."""
    transfer_format: TransferFormat = transfer_format_of(target)
    if transfer_format == ARGB:
        encode_row(gl_pixels, count, addr(target.image.format))
        return
    for x in range(count):
        if transfer_format == DEPTH_FLOAT:
            gl_pixels[x] = cast(DWORD, cast(p_float, gl_pixels)[x] * MAX_DEPTH + 0.5)
        else:
            gl_pixels[x] = (
                gl_pixels[x] >> 16
                if transfer_format == DEPTH_16
                else gl_pixels[x] >> 8 | gl_pixels[x] << 24
            )


def dither(gl_pixels: ptr[DWORD], left: int, right: int, y: int, target: ptr[RenderTarget]) -> void:
    """Apply ordered dithering to part of a row. `to_target_pixels` then takes the top bits."""
    bayer = declare(BYTE[16], [0, 8, 2, 10, 12, 4, 14, 6, 3, 11, 1, 9, 15, 7, 13, 5])
    format = addr(target.image.format)
    masks = declare(DWORD[3], [format.blue, format.green, format.red])
    for channel in range(3):
        brightest: DWORD = masks[channel] // (masks[channel] & -masks[channel])  # shifted to bit 0
        step: DWORD = 256 // (brightest + 1)
        values = cast(ptr[BYTE], gl_pixels) + channel
        for x in range(left, right):
            threshold: DWORD = 16 * bayer[4 * (y & 3) + (x & 3)] + 8
            values[4 * x] = (values[4 * x] * brightest + threshold) // 255 * step
