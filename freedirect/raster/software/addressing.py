"""Finds the texels around fragments' coordinates, along one axis."""

import cython
from cython.cimports import table as c
from cython.cimports.freedirect.raster.software.intrinsics import trailing_zeros
from cython.cimports.freedirect.raster.software.work import BLOCK, ONE_REPEAT, Neighbours, padded
from cython.cimports.table import DWORD


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def address(
    to: cython.pointer[Neighbours],
    places: cython.pointer[DWORD],
    count: cython.int,
    mode: cython.int,
    smooth: cython.bint,
    size: cython.int,
    pitch: cython.int,
) -> cython.void:
    """Whatever the places are, the offsets are those of texels."""
    if smooth:
        _address_by_mode(to, places, count, mode, True, size, pitch)
    else:
        _address_by_mode(to, places, count, mode, False, size, pitch)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _address_by_mode(
    to: cython.pointer[Neighbours],
    places: cython.pointer[DWORD],
    count: cython.int,
    mode: cython.int,
    smooth: cython.bint,
    size: cython.int,
    pitch: cython.int,
) -> cython.void:
    count = padded(count, BLOCK)
    if mode == c.D3DTADDRESS_MIRROR:
        _multiply(to, places, count, c.D3DTADDRESS_MIRROR, smooth, size, pitch)
    elif mode != c.D3DTADDRESS_WRAP:
        _multiply(to, places, count, c.D3DTADDRESS_CLAMP, smooth, size, pitch)
    elif size & (size - 1) or pitch & (pitch - 1):
        _multiply(to, places, count, c.D3DTADDRESS_WRAP, smooth, size, pitch)
    else:
        _shift(to, places, count, smooth, size, pitch)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _shift(
    to: cython.pointer[Neighbours],
    places: cython.pointer[DWORD],
    count: cython.int,
    smooth: cython.bint,
    size: cython.int,
    pitch: cython.int,
) -> cython.void:
    """Wrapping, where the sides are powers of 2."""
    fraction_bits: cython.int = 24 - trailing_zeros(size)
    shift: cython.int = fraction_bits - trailing_zeros(pitch)
    half: DWORD = 1 << fraction_bits >> 1 if smooth else 0
    mask: DWORD = (size - 1) * pitch
    for x in range(count):
        place: DWORD = places[x] - half
        to.low[x] = low = place >> shift & mask
        if smooth:
            to.high[x] = (low + pitch) & mask
            to.shares[x] = _twice(place >> (fraction_bits - 8) & 255)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _multiply(
    to: cython.pointer[Neighbours],
    places: cython.pointer[DWORD],
    count: cython.int,
    mode: cython.int,
    smooth: cython.bint,
    size: cython.int,
    pitch: cython.int,
) -> cython.void:
    # Factors that are known to be small need only SSE2's multiplication of 16 bits.
    size &= 0x1FFF
    pitch &= 0x1FFF
    end: cython.int = size * pitch
    wraps: cython.bint = mode == c.D3DTADDRESS_WRAP
    for x in range(count):
        place: cython.int = places[x]
        if mode == c.D3DTADDRESS_MIRROR:
            place ^= place << 7 >> 31
        elif mode == c.D3DTADDRESS_CLAMP:
            place = min(max(place, 0), ONE_REPEAT - 1)
        texel: cython.int = ((place >> 12 & 0xFFF) * size + ((place & 0xFFF) * size >> 12)) >> 4
        if smooth:
            high: cython.int = ((texel + 128) >> 8) * pitch
            to.low[x] = high - pitch if high else end - pitch if wraps else 0
            to.high[x] = high if high != end else 0 if wraps else end - pitch
            to.shares[x] = _twice((texel + 128) & 255)
        else:
            to.low[x] = (texel >> 8) * pitch


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _twice(share: DWORD) -> DWORD:
    return share << 16 | share
