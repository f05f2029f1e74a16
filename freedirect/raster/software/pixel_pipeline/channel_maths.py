"""This module does arithmetic on a batch's colour channels, for stages, fog and blending."""

import cython
from cython.cimports import table as c
from cython.cimports.freedirect.raster.software.structs import (
    ALPHA,
    ColourChannels,
    Scratch,
    new_channel,
    round_up,
)
from cython.cimports.table import BYTE, DWORD, WORD


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def combine_channels(
    scratch: cython.pointer[Scratch],
    code: cython.int,
    a: cython.pointer[WORD],
    b: cython.pointer[WORD],
    t: cython.pointer[WORD],
) -> cython.pointer[WORD]:
    if code == c.D3DTOP_MODULATE:
        return _apply_to_batch(scratch, c.D3DTOP_MODULATE, a, b, t)
    if code == c.D3DTOP_MODULATE2X:
        return _apply_to_batch(scratch, c.D3DTOP_MODULATE2X, a, b, t)
    if code == c.D3DTOP_MODULATE4X:
        return _apply_to_batch(scratch, c.D3DTOP_MODULATE4X, a, b, t)
    if code == c.D3DTOP_ADD:
        return _apply_to_batch(scratch, c.D3DTOP_ADD, a, b, t)
    if code == c.D3DTOP_ADDSIGNED:
        return _apply_to_batch(scratch, c.D3DTOP_ADDSIGNED, a, b, t)
    if code == c.D3DTOP_ADDSIGNED2X:
        return _apply_to_batch(scratch, c.D3DTOP_ADDSIGNED2X, a, b, t)
    if code == c.D3DTOP_SUBTRACT:
        return _apply_to_batch(scratch, c.D3DTOP_SUBTRACT, a, b, t)
    if code == LERP:
        return _apply_to_batch(scratch, LERP, a, b, t)
    if code == MULTIPLY_ADD:
        return _apply_to_batch(scratch, MULTIPLY_ADD, a, b, t)
    if code == MULTIPLY_INVERSE_ADD:
        return _apply_to_batch(scratch, MULTIPLY_INVERSE_ADD, a, b, t)
    return _apply_to_batch(scratch, COMPLEMENT, a, b, t)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _apply_to_batch(
    scratch: cython.pointer[Scratch],
    code: cython.int,
    a: cython.pointer[WORD],
    b: cython.pointer[WORD],
    t: cython.pointer[WORD],
) -> cython.pointer[WORD]:
    dest = new_channel(scratch)
    for x in range(round_up(scratch.batch.count, 16)):
        dest[x] = _apply(code, a[x], b[x], t[x])
    return dest


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _apply(code: cython.int, a: WORD, b: WORD, t: WORD) -> WORD:
    if code == c.D3DTOP_MODULATE:
        return _divide_by_255(a * b)
    if code == c.D3DTOP_MODULATE2X:
        return _clamp_to_255(_divide_by_255(a * b) << 1)
    if code == c.D3DTOP_MODULATE4X:
        return _clamp_to_255(_divide_by_255(a * b) << 2)
    if code == c.D3DTOP_ADD:
        return _clamp_to_255(a + b)
    if code == c.D3DTOP_ADDSIGNED:
        return _clamp_to_255(_clamp_to_zero(a + b - 128))
    if code == c.D3DTOP_ADDSIGNED2X:
        return _clamp_to_255(_clamp_to_zero(2 * (a + b) - 255))
    if code == c.D3DTOP_SUBTRACT:
        return _clamp_to_zero(a - b)
    if code == LERP:
        return _divide_by_255(a * t + b * (t ^ 255))
    if code == MULTIPLY_ADD:
        return _clamp_to_255(a + _divide_by_255(b * t))
    if code == MULTIPLY_INVERSE_ADD:
        return _clamp_to_255(a + _divide_by_255(b * (t ^ 255)))
    return a ^ 255


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _divide_by_255(product: WORD) -> WORD:
    """Divide with rounding to the nearest."""
    product += 128
    return cython.cast(WORD, product + (product >> 8)) >> 8


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _clamp_to_255(value: cython.short) -> cython.short:
    return value if value < 255 else 255


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _clamp_to_zero(value: cython.short) -> cython.short:
    return value if value > 0 else 0


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def dot_product(
    scratch: cython.pointer[Scratch],
    a: cython.pointer[ColourChannels],
    b: cython.pointer[ColourChannels],
) -> cython.pointer[WORD]:
    dest = new_channel(scratch)
    left, right = a[0], b[0]
    for x in range(round_up(scratch.batch.count, 16)):
        total: cython.int = 0
        for channel in range(3):
            total += _signed(left.channels[channel][x]) * _signed(right.channels[channel][x])
        dest[x] = _clamp_to_255(_clamp_to_zero((total + (total >> 8) + 128) >> 8))
    return dest


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _signed(value: WORD) -> cython.short:
    return 2 * value - 255


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def constant_channel(scratch: cython.pointer[Scratch], value: BYTE) -> cython.pointer[WORD]:
    dest = new_channel(scratch)
    for x in range(round_up(scratch.batch.count, 16)):
        dest[x] = value
    return dest


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def split_channels(
    scratch: cython.pointer[Scratch],
    dest: cython.pointer[ColourChannels],
    pixels: cython.pointer[DWORD],
    with_alpha: cython.bint,
) -> cython.void:
    """Split pixels of the form 0xAARRGGBB into channel arrays."""
    count: cython.int = round_up(scratch.batch.count, 16)
    for half in range(2):
        low, high = new_channel(scratch), new_channel(scratch)
        dest.channels[2 * half], dest.channels[2 * half + 1] = low, high
        for x in range(count):
            both: WORD = pixels[x] >> 16 * half
            low[x], high[x] = both & 255, both >> 8
    if not with_alpha:
        dest.channels[ALPHA] = scratch.all_255
