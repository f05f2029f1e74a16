"""This module converts rows of pixels between a target's own format and its transfer format."""

import cython
from cython.cimports import table as c
from cython.cimports.freedirect.pixels.formats.colours import decode_row, encode_row
from cython.cimports.freedirect.pixels.plane import load_pixel
from cython.cimports.table import BYTE, DWORD, RenderTarget

MAX_DEPTH = cython.declare(cython.const[cython.double], 4294967295.0)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def transfer_format_of(target: cython.pointer[RenderTarget]) -> TransferFormat:
    if target.image.format.kind != c.KIND_DEPTH:
        return ARGB
    if target.depth_mask >> 24:
        return DEPTH_FLOAT
    return DEPTH_24 if target.depth_mask >> 16 else DEPTH_16


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def to_gl_pixels(
    gl_pixels: cython.pointer[DWORD],
    pixels: cython.pointer[BYTE],
    count: cython.int,
    target: cython.pointer[RenderTarget],
    palette: cython.pointer[DWORD],
) -> cython.void:
    transfer_format: TransferFormat = transfer_format_of(target)
    if transfer_format == ARGB:
        decode_row(
            gl_pixels, pixels, count, cython.address(target.image.format), palette, cython.NULL
        )
        return
    pixel_size: cython.int = target.image.plane.bytes_per_pixel
    for x in range(count):
        pixel: DWORD = load_pixel(pixels + x * pixel_size, pixel_size)
        if transfer_format == DEPTH_FLOAT:
            cython.cast(cython.p_float, gl_pixels)[x] = pixel / MAX_DEPTH
        else:
            gl_pixels[x] = (
                pixel << 16 | pixel if transfer_format == DEPTH_16 else pixel << 8 | pixel >> 24
            )


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def to_target_pixels(
    gl_pixels: cython.pointer[DWORD], count: cython.int, target: cython.pointer[RenderTarget]
) -> cython.void:
    """Convert pixels from the transfer format to the target's format, in place."""
    transfer_format: TransferFormat = transfer_format_of(target)
    if transfer_format == ARGB:
        encode_row(gl_pixels, count, cython.address(target.image.format))
        return
    for x in range(count):
        if transfer_format == DEPTH_FLOAT:
            gl_pixels[x] = cython.cast(
                DWORD, cython.cast(cython.p_float, gl_pixels)[x] * MAX_DEPTH + 0.5
            )
        else:
            gl_pixels[x] = (
                gl_pixels[x] >> 16
                if transfer_format == DEPTH_16
                else gl_pixels[x] >> 8 | gl_pixels[x] << 24
            )


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def dither(
    gl_pixels: cython.pointer[DWORD],
    left: cython.int,
    right: cython.int,
    y: cython.int,
    target: cython.pointer[RenderTarget],
) -> cython.void:
    """Apply ordered dithering to part of a row. `to_target_pixels` then takes the top bits."""
    pattern: BYTE[16] = [0, 8, 2, 10, 12, 4, 14, 6, 3, 11, 1, 9, 15, 7, 13, 5]
    format = cython.address(target.image.format)
    masks: DWORD[3] = [format.blue, format.green, format.red]
    for channel in range(3):
        brightest: DWORD = masks[channel] // (masks[channel] & -masks[channel])
        step: DWORD = 256 // (brightest + 1)
        values = cython.cast(cython.pointer[BYTE], gl_pixels) + channel
        for x in range(left, right):
            threshold: DWORD = 16 * pattern[4 * (y & 3) + (x & 3)] + 8
            values[4 * x] = (values[4 * x] * brightest + threshold) // 255 * step
