"""This module converts rows of pixels between 0xAARRGGBB and the other formats."""

import cython
from cython import address as addr
from cython import bint, cast, declare, inline, int, ulonglong, void
from cython import pointer as ptr
from cython.cimports import c_api as c
from cython.cimports.c_api import BYTE, DWORD, Format, Plane
from cython.cimports.freedirect.pixels.formats.layouts import (
    ARGB,
    NO_LAYOUT,
    XBGR,
    XRGB,
    layout_of,
    size_of_pixel,
)
from cython.cimports.freedirect.pixels.formats.nearest import encode_nearest
from cython.cimports.freedirect.pixels.formats.true_colour import convert_plane
from cython.cimports.freedirect.pixels.formats.widening import widen_row
from cython.cimports.freedirect.pixels.plane import STRIP_WIDTH, load_pixel, store_pixel

OPAQUE = declare(cython.const[DWORD], 0xFF000000)


def build_palette_table(table: ptr[DWORD], format: ptr[Format], gamma: ptr[BYTE]) -> void:
    """Build the table that `decode_row` needs for an indexed format, with gamma applied."""
    _convert_palette(cast(ptr[BYTE], table), ARGB, format)
    if gamma:
        _apply_gamma(table, 256, gamma)


def build_encoded_table(
    table: ptr[DWORD], format: ptr[Format], gamma: ptr[BYTE], dest_format: ptr[Format]
) -> void:
    """Build a table of an indexed format's colours, as pixels of `dest_format`."""
    encoded = declare(DWORD[256])
    layout: int = layout_of(dest_format)
    if gamma or dest_format.kind != c.KIND_RGB or layout == NO_LAYOUT:
        build_palette_table(table, format, gamma)
        encode_row(table, 256, dest_format)
    elif size_of_pixel(layout) == 4:
        _convert_palette(cast(ptr[BYTE], table), layout, format)
    else:
        _convert_palette(cast(ptr[BYTE], encoded), layout, format)
        widen_row(table, cast(ptr[BYTE], encoded), 256, size_of_pixel(layout))


def _convert_palette(dest: ptr[BYTE], layout: int, format: ptr[Format]) -> void:
    mapped = declare(DWORD[256])
    entries: ptr[DWORD] = format.palette
    if format.index_map:
        for index in range(256):
            mapped[index] = entries[format.index_map[index]]
        entries = mapped
    _convert_row(dest, layout, cast(ptr[BYTE], entries), XBGR, 256)


def decode_row(
    dest: ptr[DWORD],
    source: ptr[BYTE],
    count: int,
    format: ptr[Format],
    table: ptr[DWORD],
    gamma: ptr[BYTE],
) -> void:
    """Convert a row to 0xAARRGGBB. `table` is for indexed formats, and `gamma` may be null."""
    if format.kind == c.KIND_INDEXED:
        _look_up_row(cast(ptr[BYTE], dest), 4, source, count, table)
        return
    layout: int = layout_of(format)
    if layout == NO_LAYOUT:
        for x in range(count):
            dest[x] = OPAQUE
    else:
        _convert_row(cast(ptr[BYTE], dest), ARGB, source, layout, count)
    if gamma:
        _apply_gamma(dest, count, gamma)


def encode_row(pixels: ptr[DWORD], count: int, format: ptr[Format]) -> void:
    """Convert 0xAARRGGBB values to `format` in place. A narrower channel keeps the top bits."""
    encoded = declare(DWORD[STRIP_WIDTH])
    layout: int = layout_of(format)
    if format.kind == c.KIND_INDEXED:
        encode_nearest(pixels, count, format)
    elif format.kind == c.KIND_YUV:
        for x in range(count):
            pixels[x] = _to_yuv(pixels[x])
    elif layout == NO_LAYOUT:
        for x in range(count):
            pixels[x] = 0
    elif layout == XRGB:
        _convert_row(cast(ptr[BYTE], pixels), XRGB, cast(ptr[BYTE], pixels), ARGB, count)
    elif layout != ARGB:
        while count > 0:
            width: int = min(count, STRIP_WIDTH)
            _convert_row(cast(ptr[BYTE], encoded), layout, cast(ptr[BYTE], pixels), ARGB, width)
            widen_row(pixels, cast(ptr[BYTE], encoded), width, size_of_pixel(layout))
            pixels, count = pixels + width, count - width


def convert_to_rgb(
    dest: ptr[Plane], dest_format: ptr[Format], source: ptr[Plane], source_format: ptr[Format]
) -> bint:
    """Convert a plane of true colour to RGB. Return false if either format is of another kind."""
    dest_layout: int = layout_of(dest_format)
    source_layout: int = layout_of(source_format)
    if dest_format.kind != c.KIND_RGB or dest_layout == NO_LAYOUT or source_layout == NO_LAYOUT:
        return False
    convert_plane(dest, dest_layout, source, source_layout)
    return True


def look_up_plane(dest: ptr[Plane], source: ptr[Plane], table: ptr[DWORD]) -> void:
    """Expand palette indices through a table of pixels in the destination's format."""
    if dest.bytes_per_pixel == 4:
        _look_up_rows(dest[0], 4, source[0], table)
    elif dest.bytes_per_pixel == 2:
        _look_up_rows(dest[0], 2, source[0], table)
    else:
        _look_up_rows(dest[0], dest.bytes_per_pixel, source[0], table)


@inline
def _look_up_rows(dest: Plane, pixel_size: int, source: Plane, table: ptr[DWORD]) -> void:
    for _ in range(dest.height):
        _look_up_row(dest.pixels, pixel_size, source.pixels, dest.width, table)
        dest.pixels += dest.pitch
        source.pixels += source.pitch


@inline
def _look_up_row(
    dest: ptr[BYTE], pixel_size: int, source: ptr[BYTE], count: int, table: ptr[DWORD]
) -> void:
    """Expand a row, with one load of indices for every four pixels."""
    grouped: int = count & ~3 if pixel_size in (2, 4) else 0
    for x in range(grouped, count):
        store_pixel(dest + x * pixel_size, pixel_size, table[source[x]])
    if grouped & 4:
        _look_up_four(dest + (grouped - 4) * pixel_size, pixel_size, source + grouped - 4, table)
    end: ptr[BYTE] = source + (grouped & ~7)
    while source != end:
        _look_up_four(dest, pixel_size, source, table)
        _look_up_four(dest + 4 * pixel_size, pixel_size, source + 4, table)
        dest, source = dest + 8 * pixel_size, source + 8


@inline
def _look_up_four(dest: ptr[BYTE], pixel_size: int, source: ptr[BYTE], table: ptr[DWORD]) -> void:
    indices: DWORD = load_pixel(source, 4)
    first, second = table[indices & 255], table[indices >> 8 & 255]
    third, fourth = table[indices >> 16 & 255], table[indices >> 24]
    if pixel_size == 4:
        _store_pair(dest, first, second)
        _store_pair(dest + 8, third, fourth)
    else:
        _store_pair(dest, first | second << 16, third | fourth << 16)


@inline
def _store_pair(dest: ptr[BYTE], low: ulonglong, high: ulonglong) -> void:
    cast(ptr[ulonglong], dest)[0] = low | high << 32


@inline
def _convert_row(
    dest: ptr[BYTE], dest_layout: int, source: ptr[BYTE], source_layout: int, count: int
) -> void:
    dest_row: Plane = Plane(dest, 0, count, 1, size_of_pixel(dest_layout))
    source_row: Plane = Plane(source, 0, count, 1, size_of_pixel(source_layout))
    convert_plane(addr(dest_row), dest_layout, addr(source_row), source_layout)


def _apply_gamma(pixels: ptr[DWORD], count: int, gamma: ptr[BYTE]) -> void:
    for x in range(count):
        colour: DWORD = pixels[x]
        pixels[x] = (
            colour & OPAQUE
            | gamma[colour >> 16 & 255] << 16
            | gamma[256 + (colour >> 8 & 255)] << 8
            | gamma[512 + (colour & 255)]
        )


@inline
def _round_to_byte(in_256ths: int) -> DWORD:
    return min(max((in_256ths + 128) >> 8, 0), 255)


@inline
def _to_yuv(colour: DWORD) -> DWORD:
    red: int = colour >> 16 & 255
    green: int = colour >> 8 & 255
    blue: int = colour & 255
    return (
        _round_to_byte(66 * red + 129 * green + 25 * blue + (16 << 8)) << 16
        | _round_to_byte(-38 * red - 74 * green + 112 * blue + (128 << 8)) << 8
        | _round_to_byte(112 * red - 94 * green - 18 * blue + (128 << 8))
    )
