"""This module decodes and compresses DXT1 to DXT5.

A 4x4 block has two RGB565 endpoints, and then a 2-bit selector for each pixel, which picks a blend
of the endpoints. From DXT2 on, 8 bytes of alpha come first: 4 bits a pixel in DXT2 and DXT3, or two
8-bit endpoints and 3-bit selectors in DXT4 and DXT5. So a block has `2 * format.bits` bytes.
"""

from cython import NULL, bint, cast, declare, inline, int, p_ulonglong, ulonglong, void
from cython import address as addr
from cython import pointer as ptr
from cython.cimports.c_api import BYTE, DWORD, KIND_RGB, Format, Image
from cython.cimports.freedirect.pixels.formats.colours import decode_row, encode_row
from cython.cimports.freedirect.pixels.plane import load_pixel, store_pixel


def decode_texel(image: ptr[Image], x: int, y: int) -> DWORD:
    """Return the pixel at (x, y) as 0xAARRGGBB."""
    dxt_number: int = (image.format.fourcc >> 24) - ord("0")
    index: int = (y & 3) * 4 + (x & 3)
    block: ptr[BYTE] = (
        image.plane.pixels + (y >> 2) * image.plane.pitch + (x >> 2) * 2 * image.format.bits
    )
    if dxt_number == 1:
        return _decode_colour(block, index, load_pixel(block, 2) > load_pixel(block + 2, 2))
    alpha: DWORD = (
        (block[index >> 1] >> 4 * (index & 1) & 15) * 17  # 17 scales 15 to 255
        if dxt_number < 4
        else _decode_alpha(block, index)
    )
    return _decode_colour(block + 8, index, True) & 0xFFFFFF | alpha << 24


def _decode_colour(block: ptr[BYTE], index: int, has_four_colours: bint) -> DWORD:
    endpoints = declare(DWORD[2])
    rgb565: Format = _rgb565()
    decode_row(endpoints, block, 2, addr(rgb565), NULL, NULL)
    selector: int = load_pixel(block + 4, 4) >> 2 * index & 3
    if selector == 3 and not has_four_colours:
        return 0  # transparent black
    colour: DWORD = 0
    for shift in range(0, 32, 8):
        value_0: int = endpoints[0] >> shift & 255
        value_1: int = endpoints[1] >> shift & 255
        colour |= _blend(value_0, value_1, selector, 3 if has_four_colours else 2) << shift
    return colour


def _decode_alpha(block: ptr[BYTE], index: int) -> DWORD:
    # Each half of the block has its eight selectors in three bytes.
    selector: int = load_pixel(block + 2 + 3 * (index >> 3), 3) >> 3 * (index & 7) & 7
    if block[0] > block[1]:
        return _blend(block[0], block[1], selector, 7)
    # With the endpoints in this order, selector 6 is transparent and 7 is opaque.
    return _blend(block[0], block[1], selector, 5) if selector < 6 else 255 * (selector - 6)


@inline
def _blend(endpoint_0: int, endpoint_1: int, selector: int, steps: int) -> DWORD:
    """Return a selector's value: 0 and 1 are the endpoints, and the rest lie evenly between."""
    weight: int = selector - 1 if selector > 1 else selector * steps
    return (endpoint_0 * (steps - weight) + endpoint_1 * weight + steps // 2) // steps


def compress_block(image: ptr[Image], left: int, top: int, texels: ptr[DWORD]) -> void:
    """Compress 16 texels into the block at (left, top).

    The endpoints are roughly the two colours that differ most.
    """
    dxt_number: int = (image.format.fourcc >> 24) - ord("0")
    block: ptr[BYTE] = (
        image.plane.pixels + (top >> 2) * image.plane.pitch + (left >> 2) * 2 * image.format.bits
    )
    transparent: DWORD = 0  # in DXT1, a bit for each texel whose alpha is below 128
    for index in range(16 if dxt_number == 1 else 0):
        transparent |= (texels[index] >> 31 == 0) << index
    if dxt_number > 1:
        _compress_alpha(block, texels, dxt_number > 3)
        block += 8
    endpoints = declare(DWORD[2])
    endpoints[0] = _farthest_colour(texels, transparent, _farthest_colour(texels, transparent, 0))
    endpoints[1] = _farthest_colour(texels, transparent, endpoints[0])
    rgb565: Format = _rgb565()
    encode_row(endpoints, 2, addr(rgb565))
    # In DXT1, selector 3 is a colour if the greater endpoint comes first, and is transparent
    # otherwise. So pick the index of the lesser endpoint if a texel is transparent.
    stored_first: int = (endpoints[0] > endpoints[1]) == (transparent != 0)
    store_pixel(block, 4, endpoints[stored_first] | endpoints[1 - stored_first] << 16)
    has_four_colours: bint = dxt_number > 1 or endpoints[stored_first] > endpoints[1 - stored_first]
    # For now, give pixels 0 to 3 the selectors 0 to 3, so that decoding them yields the palette.
    store_pixel(block + 4, 4, 0b11100100)
    colours = declare(DWORD[4])
    for selector in range(4):
        colours[selector] = _decode_colour(block, selector, has_four_colours)
    selectors: DWORD = 0
    for index in range(16):
        best: DWORD = 0
        for selector in range(1, 3 + has_four_colours):
            if _distance(colours[selector], texels[index]) < _distance(
                colours[best], texels[index]
            ):
                best = selector
        selectors |= (3 if transparent >> index & 1 else best) << 2 * index
    store_pixel(block + 4, 4, selectors)


def _compress_alpha(block: ptr[BYTE], texels: ptr[DWORD], interpolated: bint) -> void:
    high: int = 0
    low: int = 255
    for index in range(16):
        alpha: int = texels[index] >> 24
        high, low = max(high, alpha), min(low, alpha)
    bits: ulonglong = high | low << 8 if interpolated else 0
    for index in range(16):
        alpha = texels[index] >> 24
        code: ulonglong = (alpha + 8) // 17  # rounded to 4 bits
        if interpolated:
            # Round to sevenths of the way from `high` to `low`. Their selectors are 0, 2 to 7, 1.
            code = (14 * (high - alpha) // (high - low) + 1) // 2 if high > low else 0
            code = 1 if code == 7 else code + (code != 0)
        bits |= code << (16 + 3 * index if interpolated else 4 * index)
    cast(p_ulonglong, block)[0] = bits


def _farthest_colour(texels: ptr[DWORD], transparent: DWORD, colour: DWORD) -> DWORD:
    found: DWORD = colour
    max_distance: int = -1
    for index in range(16):
        if not transparent >> index & 1 and _distance(texels[index], colour) > max_distance:
            found, max_distance = texels[index], _distance(texels[index], colour)
    return found


@inline
def _distance(a: int, b: int) -> int:
    total: int = 0
    for shift in range(0, 24, 8):
        difference: int = (a >> shift & 255) - (b >> shift & 255)
        total += difference * difference
    return total


@inline
def _rgb565() -> Format:
    return Format(0, KIND_RGB, 16, 0xF800, 0x7E0, 0x1F, 0, 0, NULL, NULL)
