"""Conversion of a row of pixels to 0xAARRGGBB, and from that to another format."""

import cython
from cython.cimports import table as c
from cython.cimports.freedirect.pixels.plane import load
from cython.cimports.freedirect.pixels.vectors import VECTOR, joined, store_vector
from cython.cimports.table import BYTE, DWORD, Format

OPAQUE = cython.declare(cython.const[DWORD], 0xFF000000)

# A channel's bits in a pixel: how many there are, and how many lie below them.
Channel = cython.struct(mask=DWORD, size=cython.int, shift=cython.int)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def palette_table(
    table: cython.pointer[DWORD], format: cython.pointer[Format], tone: cython.pointer[BYTE]
) -> cython.void:
    """What `decode` needs for an indexed format: each index's colour, with the tone applied."""
    for index in range(256):
        entry: DWORD = format.palette[format.places[index] if format.places else index]
        table[index] = OPAQUE | (entry & 0xFF) << 16 | (entry & 0xFF00) | (entry >> 16 & 0xFF)
    if tone:
        _apply_tone(table, 256, tone)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def decode(
    to: cython.pointer[DWORD],
    origin: cython.pointer[BYTE],
    count: cython.int,
    format: cython.pointer[Format],
    table: cython.pointer[DWORD],
    tone: cython.pointer[BYTE],
) -> cython.void:
    if format.kind == c.KIND_INDEXED:
        _look_up(to, origin, count, table)
        return
    if format.kind == c.KIND_YUV:
        for x in range(count):
            to[x] = _from_yuv(load(origin + 4 * x, 4))
    elif format.bits == 16:
        _decode_channels(to, origin, count, 2, format)
    elif format.bits == 24 and format.red != 0xFF0000:
        _decode_channels(to, origin, count, 3, format)
    elif format.bits == 24:
        for x in range(count):
            to[x] = OPAQUE | load(origin + 3 * x, 3)
    elif format.red == 0xFF0000:
        missing_alpha: DWORD = OPAQUE & ~format.alpha
        for x in range(count):
            to[x] = missing_alpha | load(origin + 4 * x, 4)
    else:
        _decode_channels(to, origin, count, 4, format)
    if tone:
        _apply_tone(to, count, tone)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _look_up(
    to: cython.pointer[DWORD],
    origin: cython.pointer[BYTE],
    count: cython.int,
    table: cython.pointer[DWORD],
) -> cython.void:
    """Four pixels to each load of the source, and to each store."""
    for x in range(count & ~3, count):
        to[x] = table[origin[x]]
    for x in range(count >> 2):
        four: DWORD = load(origin + 4 * x, 4)
        colours = joined(
            table[four & 255], table[four >> 8 & 255], table[four >> 16 & 255], table[four >> 24]
        )
        store_vector(to + 4 * x, VECTOR, colours)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def encode(
    pixels: cython.pointer[DWORD], count: cython.int, format: cython.pointer[Format]
) -> cython.void:
    """In place. A channel with fewer bits keeps the top ones."""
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
                _narrowed(colour, alpha)
                | _narrowed(colour << 8, red)
                | _narrowed(colour << 16, green)
                | _narrowed(colour << 24, blue)
            )


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _channel(mask: DWORD) -> Channel:
    channel: Channel = Channel(mask, 0, 0)
    while mask and not mask & 1:
        mask >>= 1
        channel.shift += 1
    while mask:
        mask >>= 1
        channel.size += 1
    return channel


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _narrowed(top_aligned: DWORD, channel: Channel) -> DWORD:
    return top_aligned >> ((32 - channel.size - channel.shift) & 31) & channel.mask


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _widened(pixel: DWORD, channel: Channel) -> DWORD:
    """The top bits are repeated below, so that full brightness is 255. Needs four bits or more."""
    value: DWORD = (pixel & channel.mask) >> channel.shift << (8 - channel.size)
    return value | value >> channel.size


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _decode_channels(
    to: cython.pointer[DWORD],
    origin: cython.pointer[BYTE],
    count: cython.int,
    depth: cython.int,
    format: cython.pointer[Format],
) -> cython.void:
    red: Channel = _channel(format.red)
    green: Channel = _channel(format.green)
    blue: Channel = _channel(format.blue)
    alpha: Channel = _channel(format.alpha)
    for x in range(count):
        pixel: DWORD = load(origin + depth * x, depth)
        to[x] = (
            OPAQUE
            | _widened(pixel, red) << 16
            | _widened(pixel, green) << 8
            | _widened(pixel, blue)
        )
    if alpha.mask:
        factor: DWORD = 255 // (alpha.mask >> alpha.shift)
        for x in range(count):
            opacity: DWORD = (load(origin + depth * x, depth) & alpha.mask) >> alpha.shift
            to[x] = to[x] & ~OPAQUE | opacity * factor << 24


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _apply_tone(
    pixels: cython.pointer[DWORD], count: cython.int, tone: cython.pointer[BYTE]
) -> cython.void:
    for x in range(count):
        colour: DWORD = pixels[x]
        pixels[x] = (
            colour & OPAQUE
            | tone[colour >> 16 & 255] << 16
            | tone[256 + (colour >> 8 & 255)] << 8
            | tone[512 + (colour & 255)]
        )


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _byte(scaled: cython.int) -> DWORD:
    return min(max((scaled + 128) >> 8, 0), 255)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _from_yuv(pixel: DWORD) -> DWORD:
    """BT.601 with studio range, in the integers that Microsoft gives for 8-bit YUV."""
    y: cython.int = 298 * (cython.cast(cython.int, pixel >> 16 & 255) - 16)
    u: cython.int = cython.cast(cython.int, pixel >> 8 & 255) - 128
    v: cython.int = cython.cast(cython.int, pixel & 255) - 128
    return (
        OPAQUE | _byte(y + 409 * v) << 16 | _byte(y - 100 * u - 208 * v) << 8 | _byte(y + 516 * u)
    )


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _to_yuv(colour: DWORD) -> DWORD:
    red: cython.int = colour >> 16 & 255
    green: cython.int = colour >> 8 & 255
    blue: cython.int = colour & 255
    return (
        _byte(66 * red + 129 * green + 25 * blue + (16 << 8)) << 16
        | _byte(-38 * red - 74 * green + 112 * blue + (128 << 8)) << 8
        | _byte(112 * red - 94 * green - 18 * blue + (128 << 8))
    )


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _encode_nearest(
    pixels: cython.pointer[DWORD], count: cython.int, format: cython.pointer[Format]
) -> cython.void:
    """Of equally near colours, the first. The search goes outwards from the pixel's green."""
    table: DWORD[256]
    by_green: BYTE[256]
    starts: cython.int[256]
    length: cython.int = 1 << format.bits
    palette_table(table, format, cython.NULL)
    _sort_by_green(table, length, by_green, starts)
    last: DWORD = 0
    best: cython.int = 0
    for x in range(count):
        colour: DWORD = pixels[x] | OPAQUE
        if colour != last:
            last, best = colour, 1 << 30
            step: cython.int
            for step in range(-1, 2, 2):
                place: cython.int = starts[colour >> 8 & 255] + min(step, 0)
                while 0 <= place < length:
                    entry: DWORD = table[by_green[place]]
                    distance: cython.int = _squared_difference(colour >> 8, entry >> 8)
                    if distance << 8 > best:
                        break
                    distance += _squared_difference(colour >> 16, entry >> 16)
                    distance += _squared_difference(colour, entry)
                    best = min(best, distance << 8 | by_green[place])
                    place += step
        pixels[x] = best & 255


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _squared_difference(one: BYTE, other: BYTE) -> cython.int:
    return (one - other) * (one - other)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _sort_by_green(
    table: cython.pointer[DWORD],
    length: cython.int,
    order: cython.pointer[BYTE],
    starts: cython.pointer[cython.int],
) -> cython.void:
    """A counting sort. `starts` gets, for each green, where it begins in `order`."""
    for green in range(256):
        starts[green] = 0
    for index in range(length):
        starts[table[index] >> 8 & 255] += 1
    for green in range(1, 256):
        starts[green] += starts[green - 1]
    for index in range(length):
        starts[table[index] >> 8 & 255] -= 1
        order[starts[table[index] >> 8 & 255]] = index
