"""This module does arithmetic on colour channels, each an array of 0 to 255 for the fragments."""

from cython import bint, cast, inline, int, short, void
from cython import pointer as ptr
from cython.cimports import c_api as c
from cython.cimports.c_api import BYTE, DWORD, WORD
from cython.cimports.freedirect.raster.software.pixel_pipeline.channel_maths import (
    COMPLEMENT,
    LERP,
    MULTIPLY_ADD,
    MULTIPLY_INVERSE_ADD,
)
from cython.cimports.freedirect.raster.software.structs import (
    ALPHA,
    ColourChannels,
    Scratch,
    new_channel,
    round_up,
)


def combine_channels(
    scratch: ptr[Scratch], code: int, a: ptr[WORD], b: ptr[WORD], t: ptr[WORD]
) -> ptr[WORD]:
    """Return a new channel with the result of `code`, which may ignore `b` and `t`."""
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


@inline
def _apply_to_batch(
    scratch: ptr[Scratch], code: int, a: ptr[WORD], b: ptr[WORD], t: ptr[WORD]
) -> ptr[WORD]:
    dest = new_channel(scratch)
    for x in range(round_up(scratch.batch.count, 16)):
        dest[x] = _apply(code, a[x], b[x], t[x])
    return dest


@inline
def _apply(code: int, a: WORD, b: WORD, t: WORD) -> WORD:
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


@inline
def _divide_by_255(product: WORD) -> WORD:
    """Divide with rounding to the nearest."""
    product += 128
    return cast(WORD, product + (product >> 8)) >> 8


@inline
def _clamp_to_255(value: short) -> short:
    return value if value < 255 else 255


@inline
def _clamp_to_zero(value: short) -> short:
    return value if value > 0 else 0


def dot_product(scratch: ptr[Scratch], a: ptr[ColourChannels], b: ptr[ColourChannels]) -> ptr[WORD]:
    dest = new_channel(scratch)
    left, right = a[0], b[0]
    for x in range(round_up(scratch.batch.count, 16)):
        total: int = 0
        for channel in range(3):
            total += _signed(left.channels[channel][x]) * _signed(right.channels[channel][x])
        dest[x] = _clamp_to_255(_clamp_to_zero((total + (total >> 8) + 128) >> 8))
    return dest


@inline
def _signed(value: WORD) -> short:
    return 2 * value - 255


def constant_channel(scratch: ptr[Scratch], value: BYTE) -> ptr[WORD]:
    dest = new_channel(scratch)
    for x in range(round_up(scratch.batch.count, 16)):
        dest[x] = value
    return dest


def split_channels(
    scratch: ptr[Scratch], dest: ptr[ColourChannels], pixels: ptr[DWORD], with_alpha: bint
) -> void:
    """Split pixels of the form 0xAARRGGBB into channel arrays."""
    count: int = round_up(scratch.batch.count, 16)
    for half in range(2):
        low, high = new_channel(scratch), new_channel(scratch)
        dest.channels[2 * half], dest.channels[2 * half + 1] = low, high
        for x in range(count):
            both: WORD = pixels[x] >> 16 * half
            low[x], high[x] = both & 255, both >> 8
    if not with_alpha:
        dest.channels[ALPHA] = scratch.all_255
