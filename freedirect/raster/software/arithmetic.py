"""Sums and products of whole channels, of which the stages, fog and blending are all made."""

import cython
from cython.cimports import table as c
from cython.cimports.freedirect.raster.software.work import (
    ALPHA,
    Bench,
    Colour,
    new_channel,
    padded,
)
from cython.cimports.table import BYTE, DWORD, WORD


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def calculate(
    bench: cython.pointer[Bench],
    code: cython.int,
    a: cython.pointer[WORD],
    b: cython.pointer[WORD],
    t: cython.pointer[WORD],
) -> cython.pointer[WORD]:
    if code == c.D3DTOP_MODULATE:
        return _each(bench, c.D3DTOP_MODULATE, a, b, t)
    if code == c.D3DTOP_MODULATE2X:
        return _each(bench, c.D3DTOP_MODULATE2X, a, b, t)
    if code == c.D3DTOP_MODULATE4X:
        return _each(bench, c.D3DTOP_MODULATE4X, a, b, t)
    if code == c.D3DTOP_ADD:
        return _each(bench, c.D3DTOP_ADD, a, b, t)
    if code == c.D3DTOP_ADDSIGNED:
        return _each(bench, c.D3DTOP_ADDSIGNED, a, b, t)
    if code == c.D3DTOP_ADDSIGNED2X:
        return _each(bench, c.D3DTOP_ADDSIGNED2X, a, b, t)
    if code == c.D3DTOP_SUBTRACT:
        return _each(bench, c.D3DTOP_SUBTRACT, a, b, t)
    if code == MIX:
        return _each(bench, MIX, a, b, t)
    if code == ADD_SHARE:
        return _each(bench, ADD_SHARE, a, b, t)
    if code == ADD_REST:
        return _each(bench, ADD_REST, a, b, t)
    return _each(bench, COMPLEMENT, a, b, t)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _each(
    bench: cython.pointer[Bench],
    code: cython.int,
    a: cython.pointer[WORD],
    b: cython.pointer[WORD],
    t: cython.pointer[WORD],
) -> cython.pointer[WORD]:
    to = new_channel(bench)
    for x in range(padded(bench.batch.count, 16)):
        to[x] = _result(code, a[x], b[x], t[x])
    return to


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _result(code: cython.int, a: WORD, b: WORD, t: WORD) -> WORD:
    if code == c.D3DTOP_MODULATE:
        return _scaled(a * b)
    if code == c.D3DTOP_MODULATE2X:
        return _at_most_full(_scaled(a * b) << 1)
    if code == c.D3DTOP_MODULATE4X:
        return _at_most_full(_scaled(a * b) << 2)
    if code == c.D3DTOP_ADD:
        return _at_most_full(a + b)
    if code == c.D3DTOP_ADDSIGNED:
        return _at_most_full(_at_least_zero(a + b - 128))
    if code == c.D3DTOP_ADDSIGNED2X:
        return _at_most_full(_at_least_zero(2 * (a + b) - 255))
    if code == c.D3DTOP_SUBTRACT:
        return _at_least_zero(a - b)
    if code == MIX:
        return _scaled(a * t + b * (t ^ 255))
    if code == ADD_SHARE:
        return _at_most_full(a + _scaled(b * t))
    if code == ADD_REST:
        return _at_most_full(a + _scaled(b * (t ^ 255)))
    return a ^ 255


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _scaled(product: WORD) -> WORD:
    """Divided by 255, and rounded."""
    product += 128
    return cython.cast(WORD, product + (product >> 8)) >> 8


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _at_most_full(value: cython.short) -> cython.short:
    return value if value < 255 else 255


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _at_least_zero(value: cython.short) -> cython.short:
    return value if value > 0 else 0


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def dot_product(
    bench: cython.pointer[Bench], a: cython.pointer[Colour], b: cython.pointer[Colour]
) -> cython.pointer[WORD]:
    to = new_channel(bench)
    one, other = a[0], b[0]
    for x in range(padded(bench.batch.count, 16)):
        total: cython.int = 0
        for channel in range(3):
            total += _signed(one.channels[channel][x]) * _signed(other.channels[channel][x])
        to[x] = _at_most_full(_at_least_zero((total + (total >> 8) + 128) >> 8))
    return to


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _signed(value: WORD) -> cython.short:
    return 2 * value - 255


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def constant(bench: cython.pointer[Bench], value: BYTE) -> cython.pointer[WORD]:
    to = new_channel(bench)
    for x in range(padded(bench.batch.count, 16)):
        to[x] = value
    return to


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def split(
    bench: cython.pointer[Bench],
    to: cython.pointer[Colour],
    pixels: cython.pointer[DWORD],
    with_alpha: cython.bint,
) -> cython.void:
    """From 0xAARRGGBB."""
    count: cython.int = padded(bench.batch.count, 16)
    for half in range(2):
        low, high = new_channel(bench), new_channel(bench)
        to.channels[2 * half], to.channels[2 * half + 1] = low, high
        for x in range(count):
            both: WORD = pixels[x] >> 16 * half
            low[x], high[x] = both & 255, both >> 8
    if not with_alpha:
        to.channels[ALPHA] = bench.full
