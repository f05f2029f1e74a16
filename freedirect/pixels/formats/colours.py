"""This module converts rows of pixels between 0xAARRGGBB and the other formats."""

import cython
from cython import NULL, cast, declare, inline, int, void
from cython import pointer as ptr
from cython.cimports import c_api as c
from cython.cimports.c_api import BYTE, DWORD, Format
from cython.cimports.freedirect.pixels.formats.colours import Channel
from cython.cimports.freedirect.pixels.plane import load_pixel
from cython.cimports.freedirect.pixels.vectors import VECTOR_SIZE, make_vector, store_vector

OPAQUE = declare(cython.const[DWORD], 0xFF000000)


def build_palette_table(table: ptr[DWORD], format: ptr[Format], gamma: ptr[BYTE]) -> void:
    """Build the table that `decode_row` needs for an indexed format, with gamma applied."""
    for index in range(256):
        entry: DWORD = format.palette[format.index_map[index] if format.index_map else index]
        table[index] = OPAQUE | (entry & 0xFF) << 16 | (entry & 0xFF00) | (entry >> 16 & 0xFF)
    if gamma:
        _apply_gamma(table, 256, gamma)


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
        _look_up(dest, source, count, table)
        return
    if format.kind == c.KIND_YUV:
        for x in range(count):
            dest[x] = _from_yuv(load_pixel(source + 4 * x, 4))
    elif format.bits == 16:
        _decode_channels(dest, source, count, 2, format)
    elif format.bits == 24 and format.red != 0xFF0000:
        _decode_channels(dest, source, count, 3, format)
    elif format.bits == 24:
        for x in range(count):
            dest[x] = OPAQUE | load_pixel(source + 3 * x, 3)
    elif format.red == 0xFF0000:
        missing_alpha: DWORD = OPAQUE & ~format.alpha
        for x in range(count):
            dest[x] = missing_alpha | load_pixel(source + 4 * x, 4)
    else:
        _decode_channels(dest, source, count, 4, format)
    if gamma:
        _apply_gamma(dest, count, gamma)


@inline
def _look_up(dest: ptr[DWORD], source: ptr[BYTE], count: int, table: ptr[DWORD]) -> void:
    """Expand palette indices, with one load and one store for every four pixels."""
    for x in range(count & ~3, count):
        dest[x] = table[source[x]]
    for x in range(count >> 2):
        indices: DWORD = load_pixel(source + 4 * x, 4)
        colours = make_vector(
            table[indices & 255],
            table[indices >> 8 & 255],
            table[indices >> 16 & 255],
            table[indices >> 24],
        )
        store_vector(dest + 4 * x, VECTOR_SIZE, colours)


def encode_row(pixels: ptr[DWORD], count: int, format: ptr[Format]) -> void:
    """Convert 0xAARRGGBB values to `format` in place. A narrower channel keeps the top bits."""
    if format.kind == c.KIND_INDEXED:
        _encode_nearest(pixels, count, format)
    elif format.kind == c.KIND_YUV:
        for x in range(count):
            pixels[x] = _to_yuv(pixels[x])
    else:
        alpha: Channel = _channel(format.alpha)
        red: Channel = _channel(format.red)
        green: Channel = _channel(format.green)
        blue: Channel = _channel(format.blue)
        for x in range(count):
            colour: DWORD = pixels[x]
            pixels[x] = (
                _narrow_channel(colour, alpha)
                | _narrow_channel(colour << 8, red)
                | _narrow_channel(colour << 16, green)
                | _narrow_channel(colour << 24, blue)
            )


@inline
def _channel(mask: DWORD) -> Channel:
    channel: Channel = Channel(mask, 0, 0)
    while mask and not mask & 1:
        mask >>= 1
        channel.shift += 1
    while mask:
        mask >>= 1
        channel.size += 1
    return channel


@inline
def _narrow_channel(top_aligned: DWORD, channel: Channel) -> DWORD:
    return top_aligned >> ((32 - channel.size - channel.shift) & 31) & channel.mask


@inline
def _widen_channel(pixel: DWORD, channel: Channel) -> DWORD:
    """Expand a channel of four or more bits to 8, repeating its top bits so that full is 255."""
    value: DWORD = (pixel & channel.mask) >> channel.shift << (8 - channel.size)
    return value | value >> channel.size


@inline
def _decode_channels(
    dest: ptr[DWORD], source: ptr[BYTE], count: int, pixel_size: int, format: ptr[Format]
) -> void:
    red: Channel = _channel(format.red)
    green: Channel = _channel(format.green)
    blue: Channel = _channel(format.blue)
    alpha: Channel = _channel(format.alpha)
    for x in range(count):
        pixel: DWORD = load_pixel(source + pixel_size * x, pixel_size)
        dest[x] = (
            OPAQUE
            | _widen_channel(pixel, red) << 16
            | _widen_channel(pixel, green) << 8
            | _widen_channel(pixel, blue)
        )
    if alpha.mask:
        factor: DWORD = 255 // (alpha.mask >> alpha.shift)
        for x in range(count):
            opacity: DWORD = (
                load_pixel(source + pixel_size * x, pixel_size) & alpha.mask
            ) >> alpha.shift
            dest[x] = dest[x] & ~OPAQUE | opacity * factor << 24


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
def _from_yuv(pixel: DWORD) -> DWORD:
    """Convert from studio-range BT.601, with the integer factors that Microsoft gives for it."""
    y: int = 298 * (cast(int, pixel >> 16 & 255) - 16)
    u: int = cast(int, pixel >> 8 & 255) - 128
    v: int = cast(int, pixel & 255) - 128
    return (
        OPAQUE
        | _round_to_byte(y + 409 * v) << 16
        | _round_to_byte(y - 100 * u - 208 * v) << 8
        | _round_to_byte(y + 516 * u)
    )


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


def _encode_nearest(pixels: ptr[DWORD], count: int, format: ptr[Format]) -> void:
    """Replace each pixel with the index of the nearest palette colour, the lowest in a tie.

    The search goes outwards from the pixel's green value, until green alone is too far. `best`
    holds the distance above the index's 8 bits, so that one `min` compares both.
    """
    table = declare(DWORD[256])
    by_green = declare(BYTE[256])
    starts = declare(int[256])
    length: int = 1 << format.bits
    build_palette_table(table, format, NULL)
    _sort_by_green(table, length, by_green, starts)
    previous: DWORD = 0
    best: int = 0
    for x in range(count):
        colour: DWORD = pixels[x] | OPAQUE
        if colour != previous:
            previous, best = colour, 1 << 30
            step: int
            for step in range(-1, 2, 2):
                position: int = starts[colour >> 8 & 255] + min(step, 0)
                while 0 <= position < length:
                    entry: DWORD = table[by_green[position]]
                    distance: int = _squared_difference(colour >> 8, entry >> 8)
                    if distance << 8 > best:
                        break
                    distance += _squared_difference(colour >> 16, entry >> 16)
                    distance += _squared_difference(colour, entry)
                    best = min(best, distance << 8 | by_green[position])
                    position += step
        pixels[x] = best & 255


@inline
def _squared_difference(a: BYTE, b: BYTE) -> int:
    return (a - b) * (a - b)


def _sort_by_green(table: ptr[DWORD], length: int, order: ptr[BYTE], starts: ptr[int]) -> void:
    """Counting-sort the palette by green. `starts[g]` is where green value g begins in `order`."""
    for green in range(256):
        starts[green] = 0
    for index in range(length):
        starts[table[index] >> 8 & 255] += 1
    for green in range(1, 256):
        starts[green] += starts[green - 1]
    for index in range(length):
        starts[table[index] >> 8 & 255] -= 1
        order[starts[table[index] >> 8 & 255]] = index
