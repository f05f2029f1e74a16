"""This module converts pixels from any true-colour layout to any RGB layout, eight at a time.

Each pair of layouts gets its own loop, in which every shift and mask is a constant. Channels are
computed in 16-bit lanes, since SSE2 can multiply those.
"""

from cython import address as addr
from cython import cast, declare, inline, int, void
from cython import pointer as ptr
from cython.cimports.c_api import BYTE, Plane
from cython.cimports.freedirect.pixels.formats.layouts import (
    ABGR,
    ALPHA,
    ARGB,
    ARGB1555,
    ARGB4444,
    BGR565,
    BLUE,
    BLUE_FIRST,
    GREEN,
    RED,
    RGB24,
    RGB444,
    RGB555,
    RGB565,
    UYVY,
    XBGR,
    XRGB,
    YUV,
    YUY2,
    channel_bits,
    channel_shift,
    size_of_pixel,
)
from cython.cimports.freedirect.pixels.formats.true_colour import (
    BLOCK_WIDTH,
    MAX_BLOCK_SIZE,
    Block,
    new_block,
)
from cython.cimports.freedirect.pixels.rows import copy_rows
from cython.cimports.freedirect.pixels.vectors import (
    VECTOR_SIZE,
    Lanes16,
    Lanes64,
    Signed16,
    Vector,
    clamp_to_byte,
    high_half,
    high_words,
    join_halves,
    load_vector,
    low_words,
    make_vector,
    splat,
    splat16,
    store_vector,
    zip_high,
    zip_low,
)


def convert_plane(
    dest: ptr[Plane], dest_layout: int, source: ptr[Plane], source_layout: int
) -> void:
    """Convert between planes of one size. For YUY2 and UYVY, the planes must hold whole pairs.

    Some pixels are converted twice, so the planes may be the same memory only if that is harmless.
    """
    if dest.width < BLOCK_WIDTH:
        _convert_narrow(dest, dest_layout, source, source_layout)
    elif source_layout == RGB565:
        _convert_from(dest, dest_layout, source, RGB565)
    elif source_layout == BGR565:
        _convert_from(dest, dest_layout, source, BGR565)
    elif source_layout == RGB555:
        _convert_from(dest, dest_layout, source, RGB555)
    elif source_layout == ARGB1555:
        _convert_from(dest, dest_layout, source, ARGB1555)
    elif source_layout == RGB444:
        _convert_from(dest, dest_layout, source, RGB444)
    elif source_layout == ARGB4444:
        _convert_from(dest, dest_layout, source, ARGB4444)
    elif source_layout == RGB24:
        _convert_from(dest, dest_layout, source, RGB24)
    elif source_layout == XRGB:
        _convert_from(dest, dest_layout, source, XRGB)
    elif source_layout == ARGB:
        _convert_from(dest, dest_layout, source, ARGB)
    elif source_layout == XBGR:
        _convert_from(dest, dest_layout, source, XBGR)
    elif source_layout == ABGR:
        _convert_from(dest, dest_layout, source, ABGR)
    elif source_layout == YUY2:
        _convert_from(dest, dest_layout, source, YUY2)
    elif source_layout == UYVY:
        _convert_from(dest, dest_layout, source, UYVY)
    else:
        _convert_from(dest, dest_layout, source, YUV)


def _convert_narrow(
    dest: ptr[Plane], dest_layout: int, source: ptr[Plane], source_layout: int
) -> void:
    """Convert rows that are narrower than a block, each through a whole block on the stack."""
    before = declare(BYTE[MAX_BLOCK_SIZE])
    after = declare(BYTE[MAX_BLOCK_SIZE])
    source_block: Plane = Plane(addr(before[0]), 0, BLOCK_WIDTH, 1, source.bytes_per_pixel)
    dest_block: Plane = Plane(addr(after[0]), 0, BLOCK_WIDTH, 1, dest.bytes_per_pixel)
    for y in range(dest.height):
        source_row: ptr[BYTE] = source.pixels + y * source.pitch
        copy_rows(before, 0, source_row, 0, dest.width * source.bytes_per_pixel, 1)
        convert_plane(addr(dest_block), dest_layout, addr(source_block), source_layout)
        copy_rows(dest.pixels + y * dest.pitch, 0, after, 0, dest.width * dest.bytes_per_pixel, 1)


@inline
def _convert_from(
    dest: ptr[Plane], dest_layout: int, source: ptr[Plane], source_layout: int
) -> void:
    if dest_layout == RGB565:
        _convert_rows(dest[0], RGB565, source[0], source_layout)
    elif dest_layout == BGR565:
        _convert_rows(dest[0], BGR565, source[0], source_layout)
    elif dest_layout == RGB555:
        _convert_rows(dest[0], RGB555, source[0], source_layout)
    elif dest_layout == ARGB1555:
        _convert_rows(dest[0], ARGB1555, source[0], source_layout)
    elif dest_layout == RGB444:
        _convert_rows(dest[0], RGB444, source[0], source_layout)
    elif dest_layout == ARGB4444:
        _convert_rows(dest[0], ARGB4444, source[0], source_layout)
    elif dest_layout == RGB24:
        _convert_rows(dest[0], RGB24, source[0], source_layout)
    elif dest_layout == XRGB:
        _convert_rows(dest[0], XRGB, source[0], source_layout)
    elif dest_layout == ARGB:
        _convert_rows(dest[0], ARGB, source[0], source_layout)
    elif dest_layout == XBGR:
        _convert_rows(dest[0], XBGR, source[0], source_layout)
    else:
        _convert_rows(dest[0], ABGR, source[0], source_layout)


@inline
def _convert_rows(dest: Plane, dest_layout: int, source: Plane, source_layout: int) -> void:
    """Convert block by block. The last block of a row overlaps the one before it."""
    dest_size: int = size_of_pixel(dest_layout)
    source_size: int = size_of_pixel(source_layout)
    last: int = dest.width - BLOCK_WIDTH
    for _ in range(dest.height):
        dest_block: ptr[BYTE] = dest.pixels
        source_block: ptr[BYTE] = source.pixels
        last_block: ptr[BYTE] = dest.pixels + last * dest_size
        while dest_block < last_block:
            _convert_block(dest_block, dest_layout, source_block, source_layout)
            dest_block += BLOCK_WIDTH * dest_size
            source_block += BLOCK_WIDTH * source_size
        _convert_block(last_block, dest_layout, source.pixels + last * source_size, source_layout)
        dest.pixels += dest.pitch
        source.pixels += source.pitch


@inline
def _convert_block(
    dest: ptr[BYTE], dest_layout: int, source: ptr[BYTE], source_layout: int
) -> void:
    block: Block = _load_block(source, source_layout)
    if (source_layout ^ dest_layout) & BLUE_FIRST:
        block = new_block(_swap_red_and_blue(block.left), _swap_red_and_blue(block.right))
    if not channel_bits(dest_layout, ALPHA):
        if size_of_pixel(dest_layout) == 4 and _may_fill_top_byte(source_layout):
            block = new_block(block.left & splat(0xFFFFFF), block.right & splat(0xFFFFFF))
    elif not channel_bits(source_layout, ALPHA):
        block = new_block(block.left | splat(0xFF000000), block.right | splat(0xFF000000))
    _store_block(dest, dest_layout, block)


@inline
def _may_fill_top_byte(layout: int) -> int:
    return channel_bits(layout, ALPHA) or layout in (XRGB, XBGR)


@inline
def _swap_red_and_blue(pixels: Vector) -> Vector:
    red_and_blue: Vector = pixels & splat(0xFF00FF)
    return pixels ^ red_and_blue | red_and_blue << 16 | red_and_blue >> 16


@inline
def _load_block(source: ptr[BYTE], layout: int) -> Block:
    if size_of_pixel(layout) == 2:
        pixels: Lanes16 = cast(Lanes16, load_vector(source, VECTOR_SIZE))
        if layout == YUY2:
            return _from_yuv_pairs(pixels & 255, cast(Vector, pixels >> 8))
        if layout == UYVY:
            return _from_yuv_pairs(pixels >> 8, cast(Vector, pixels & 255))
        return _zip_channels(
            _widen_channel(pixels, layout, ALPHA) & splat16(0xFF00),
            _widen_channel(pixels, layout, RED) >> 8,
            _widen_channel(pixels, layout, GREEN) & splat16(0xFF00),
            _widen_channel(pixels, layout, BLUE) >> 8,
        )
    if layout == RGB24:
        # The last pair is loaded from two bytes early, so that no load passes the block's end.
        last_pair: Vector = cast(Vector, cast(Lanes64, load_vector(source + 16, 8)) >> 16)
        return new_block(
            _spread_pairs(join_halves(load_vector(source, 8), load_vector(source + 6, 8))),
            _spread_pairs(join_halves(load_vector(source + 12, 8), last_pair)),
        )
    left: Vector = load_vector(source, VECTOR_SIZE)
    right: Vector = load_vector(source + VECTOR_SIZE, VECTOR_SIZE)
    if layout == YUV:
        chroma: Lanes16 = low_words(left, right)
        return _from_yuv(high_words(left, right) & 255, chroma >> 8, chroma & 255)
    return new_block(left, right)


@inline
def _store_block(dest: ptr[BYTE], layout: int, block: Block) -> void:
    if size_of_pixel(layout) == 2:
        green_blue: Lanes16 = low_words(block.left, block.right)
        alpha_red: Lanes16 = high_words(block.left, block.right)
        pixels: Lanes16 = (
            _narrow_channel(alpha_red, layout, ALPHA)
            | _narrow_channel(alpha_red << 8, layout, RED)
            | _narrow_channel(green_blue, layout, GREEN)
            | _narrow_channel(green_blue << 8, layout, BLUE)
        )
        store_vector(dest, VECTOR_SIZE, cast(Vector, pixels))
    elif layout == RGB24:
        # Each store overwrites the two spare bytes of the previous one.
        left: Vector = _close_up_pairs(block.left)
        right: Vector = _close_up_pairs(block.right)
        store_vector(dest, 8, left)
        store_vector(dest + 6, 8, high_half(left))
        store_vector(dest + 12, 8, right)
        store_vector(dest + 18, 6, high_half(right))
    else:
        store_vector(dest, VECTOR_SIZE, block.left)
        store_vector(dest + VECTOR_SIZE, VECTOR_SIZE, block.right)


@inline
def _zip_channels(
    alpha_on_top: Lanes16, red: Lanes16, green_on_top: Lanes16, blue: Lanes16
) -> Block:
    green_blue: Lanes16 = green_on_top | blue
    alpha_red: Lanes16 = alpha_on_top | red
    return new_block(zip_low(green_blue, alpha_red), zip_high(green_blue, alpha_red))


@inline
def _widen_channel(pixels: Lanes16, layout: int, channel: int) -> Lanes16:
    """Repeat a channel's bits downwards from the top of each lane, so that full becomes 255."""
    full: int = (1 << channel_bits(layout, channel)) - 1
    values: Lanes16 = pixels >> channel_shift(layout, channel) % 16 & splat16(full)
    return values * splat16(0xFFFF // max(full, 1))


@inline
def _narrow_channel(top_aligned: Lanes16, layout: int, channel: int) -> Lanes16:
    bits: int = channel_bits(layout, channel)
    shift: int = channel_shift(layout, channel)
    return top_aligned >> 16 - bits - shift & splat16((1 << bits) - 1 << shift)


@inline
def _spread_pairs(pairs: Vector) -> Vector:
    """Turn the six low bytes of each half, which are two 24-bit pixels, into two DWORDs."""
    moved: Vector = cast(Vector, cast(Lanes64, pairs) << 8)
    return pairs & make_vector(0xFFFFFF, 0, 0xFFFFFF, 0) | moved & make_vector(
        0, 0xFFFFFF, 0, 0xFFFFFF
    )


@inline
def _close_up_pairs(pixels: Vector) -> Vector:
    """Undo `_spread_pairs`."""
    first: Vector = make_vector(0xFFFFFF, 0, 0xFFFFFF, 0)
    return pixels & first | cast(Vector, cast(Lanes64, pixels) >> 8) & ~first


@inline
def _from_yuv_pairs(luma: Lanes16, chroma: Vector) -> Block:
    """Convert four pairs of pixels. Each DWORD of `chroma` has a pair's U, and above that its V."""
    u: Vector = chroma & splat(0xFFFF) | chroma << 16
    v: Vector = chroma & splat(0xFFFF0000) | chroma >> 16
    return _from_yuv(luma, cast(Lanes16, u), cast(Lanes16, v))


@inline
def _from_yuv(y_samples: Lanes16, u_samples: Lanes16, v_samples: Lanes16) -> Block:
    """Convert from studio-range BT.601, with the integer factors that Microsoft gives for it.

    Those are 298 for Y, 409 and -208 for V, and -100 and 516 for U, in 256ths. Whole multiples of
    256 are added after the shift, so that each sum fits 16 bits.
    """
    y: Signed16 = cast(Signed16, y_samples) - 16
    u: Signed16 = cast(Signed16, u_samples) - 128
    v: Signed16 = cast(Signed16, v_samples) - 128
    fraction: Signed16 = y * 42 + 128
    red: Signed16 = clamp_to_byte(y + v + (fraction + v * 153 >> 8))
    green: Signed16 = clamp_to_byte(y - v + (fraction - u * 100 + v * 48 >> 8))
    blue: Signed16 = clamp_to_byte(y + u + u + (fraction + u * 4 >> 8))
    return _zip_channels(
        splat16(0), cast(Lanes16, red), cast(Lanes16, green) << 8, cast(Lanes16, blue)
    )
