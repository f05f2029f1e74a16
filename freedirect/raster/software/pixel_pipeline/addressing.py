"""This module applies a texture address mode: it finds the texels to sample along one axis.

Coordinates have 24 bits of fraction. `size` is the axis's length, and `pitch` its step in texels.
"""

from cython import bint, inline, int, void
from cython import pointer as ptr
from cython.cimports import c_api as c
from cython.cimports.c_api import DWORD
from cython.cimports.freedirect.raster.software.intrinsics import trailing_zeros
from cython.cimports.freedirect.raster.software.structs import (
    BLOCK_SIZE,
    ONE_REPEAT,
    TexelOffsets,
    round_up,
)


def address_texels(
    out: ptr[TexelOffsets],
    coordinates: ptr[DWORD],
    count: int,
    mode: int,
    bilinear: bint,
    size: int,
    pitch: int,
) -> void:
    """Turn coordinates into texel offsets, which lie within the texture for any coordinates."""
    count = round_up(count, BLOCK_SIZE)
    if mode == c.D3DTADDRESS_WRAP:
        _address(out, coordinates, count, c.D3DTADDRESS_WRAP, bilinear, size, pitch)
    elif mode == c.D3DTADDRESS_MIRROR:
        _address(out, coordinates, count, c.D3DTADDRESS_MIRROR, bilinear, size, pitch)
    else:
        _address(out, coordinates, count, c.D3DTADDRESS_CLAMP, bilinear, size, pitch)


@inline
def _address(
    out: ptr[TexelOffsets],
    coordinates: ptr[DWORD],
    count: int,
    mode: int,
    bilinear: bint,
    size: int,
    pitch: int,
) -> void:
    by_shift: bint = not (size & (size - 1) or pitch & (pitch - 1))
    if by_shift and bilinear:
        _address_by_shift(out, coordinates, count, mode, True, size, pitch)
    elif by_shift:
        _address_by_shift(out, coordinates, count, mode, False, size, pitch)
    elif bilinear:
        _address_by_multiply(out, coordinates, count, mode, True, size, pitch)
    else:
        _address_by_multiply(out, coordinates, count, mode, False, size, pitch)


@inline
def _in_first_repeat(coordinate: int, mode: int) -> int:
    """Mirror or clamp a coordinate. To wrap it, the caller ignores all but the low 24 bits."""
    if mode == c.D3DTADDRESS_MIRROR:
        return (coordinate ^ coordinate << 7 >> 31) & (ONE_REPEAT - 1)  # flip every odd repeat
    return min(max(coordinate, 0), ONE_REPEAT - 1) if mode == c.D3DTADDRESS_CLAMP else coordinate


@inline
def _address_by_shift(
    out: ptr[TexelOffsets],
    coordinates: ptr[DWORD],
    count: int,
    mode: int,
    bilinear: bint,
    size: int,
    pitch: int,
) -> void:
    """Address a texture whose size and pitch are powers of 2."""
    fraction_bits: int = 24 - trailing_zeros(size)
    shift: int = fraction_bits - trailing_zeros(pitch)
    half: int = 1 << fraction_bits >> 1 if bilinear else 0
    mask: int = (size - 1) * pitch
    wraps: bint = mode == c.D3DTADDRESS_WRAP
    for x in range(count):
        coordinate: int = _in_first_repeat(coordinates[x], mode) - half
        unlimited: int = coordinate >> shift & (mask if wraps else -pitch)
        out.low[x] = unlimited if wraps else max(unlimited, 0)
        if bilinear:
            out.high[x] = (unlimited + pitch) & mask if wraps else min(unlimited + pitch, mask)
            out.fractions[x] = _in_both_halves(coordinate >> (fraction_bits - 8) & 255)


@inline
def _address_by_multiply(
    out: ptr[TexelOffsets],
    coordinates: ptr[DWORD],
    count: int,
    mode: int,
    bilinear: bint,
    size: int,
    pitch: int,
) -> void:
    # These masks show the compiler that SSE2's 16-bit multiplication is enough.
    size &= 0x1FFF
    pitch &= 0x1FFF
    end: int = size * pitch
    wraps: bint = mode == c.D3DTADDRESS_WRAP
    for x in range(count):
        coordinate: int = _in_first_repeat(coordinates[x], mode)
        # This is the position in 256ths of a texel, multiplied 12 bits at a time.
        texel: int = ((coordinate >> 12 & 0xFFF) * size + ((coordinate & 0xFFF) * size >> 12)) >> 4
        if bilinear:
            high: int = ((texel + 128) >> 8) * pitch
            out.low[x] = high - pitch if high else end - pitch if wraps else 0
            out.high[x] = high if high != end else 0 if wraps else end - pitch
            out.fractions[x] = _in_both_halves((texel + 128) & 255)
        else:
            out.low[x] = (texel >> 8) * pitch


@inline
def _in_both_halves(fraction: DWORD) -> DWORD:
    return fraction << 16 | fraction
