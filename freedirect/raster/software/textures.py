"""Reads a texture for a batch. Only the fetching of texels is done one at a time."""

import cython
from cython.cimports import table as c
from cython.cimports.freedirect.pixels.plane import halves
from cython.cimports.freedirect.raster.software.intrinsics import trailing_zeros
from cython.cimports.freedirect.raster.software.work import (
    BLOCK,
    ONE_REPEAT,
    Bench,
    Neighbours,
    Stretch,
    padded,
)
from cython.cimports.table import DWORD, WORD, Plane, Stage


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def read_texture(bench: cython.pointer[Bench], stage: cython.int) -> cython.pointer[DWORD]:
    rule, reading = (
        cython.address(bench.plan.recipe.stages[stage]),
        cython.address(bench.batch.readings[stage]),
    )
    count: cython.int = bench.batch.stretch_counts[stage]
    if not count:
        reading.stretches[0] = Stretch(
            bench.batch.count, rule.first_level, rule.smooth_larger, False
        )
    first: cython.int = 0
    for index in range(max(count, 1)):
        stretch = cython.address(reading.stretches[index])
        to = cython.address(bench.texels[0][first])
        if stretch.between_levels:
            _read_level(bench, stage, stretch, first, 0, bench.texels[1])
            _read_level(bench, stage, stretch, first, 1, bench.texels[2])
            _blend_levels(
                bench, to, cython.address(reading.next_level_shares[first]), stretch.end - first
            )
        else:
            _read_level(bench, stage, stretch, first, 0, to)
        first = stretch.end
    return bench.texels[0]


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _read_level(
    bench: cython.pointer[Bench],
    stage: cython.int,
    stretch: cython.pointer[Stretch],
    first: cython.int,
    further: cython.int,
    to: cython.pointer[DWORD],
) -> cython.void:
    rule, reading = (
        cython.address(bench.plan.recipe.stages[stage]),
        cython.address(bench.batch.readings[stage]),
    )
    level = cython.address(rule.texture.levels[stretch.level + further])
    u, v = (
        cython.address(reading.coordinates[0][first]),
        cython.address(reading.coordinates[1][first]),
    )
    count, smooth = stretch.end - first, stretch.smooth
    across, down = cython.address(bench.neighbours[0]), cython.address(bench.neighbours[1])
    _address(across, u, count, rule.address_u, smooth, level.width, 1)
    _address(down, v, count, rule.address_v, smooth, level.height, level.width)
    texels = cython.cast(cython.pointer[DWORD], level.pixels)
    if smooth:
        for x in range(count):
            upper, lower = texels + down.low[x], texels + down.high[x]
            left, right = across.low[x], across.high[x]
            bench.corners[0][x], bench.corners[1][x] = upper[left], upper[right]
            bench.corners[2][x], bench.corners[3][x] = lower[left], lower[right]
        _blend_corners(bench, to, count)
    else:
        for x in range(count):
            to[x] = texels[down.low[x] + across.low[x]]
    if c.D3DTADDRESS_BORDER in (rule.address_u, rule.address_v):
        _add_border(rule, level, smooth, u, v, to, count)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _address(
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


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _between(one: WORD, other: WORD, share: WORD, bias: WORD) -> WORD:
    """Of two bytes. The share and the bias are in 256ths."""
    return cython.cast(WORD, (one << 8) + (other - one) * share + bias) >> 8


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _between_pairs(one: WORD, other: WORD, share: WORD) -> WORD:
    low: WORD = _between(one & 255, other & 255, share, 128)
    return low | _between(one >> 8, other >> 8, share, 128) << 8


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _blend_corners(
    bench: cython.pointer[Bench], texels: cython.pointer[DWORD], count: cython.int
) -> cython.void:
    to = halves(texels)
    across, down = halves(bench.neighbours[0].shares), halves(bench.neighbours[1].shares)
    upper_left, upper_right = halves(bench.corners[0]), halves(bench.corners[1])
    lower_left, lower_right = halves(bench.corners[2]), halves(bench.corners[3])
    for x in range(2 * padded(count, BLOCK)):
        both: WORD = 0
        shift: cython.int
        for shift in range(0, 16, 8):
            upper = _between(
                upper_left[x] >> shift & 255, upper_right[x] >> shift & 255, across[x], 0
            )
            lower = _between(
                lower_left[x] >> shift & 255, lower_right[x] >> shift & 255, across[x], 0
            )
            both |= _between(upper, lower, down[x], 255) << shift  # up, as those were rounded down
        to[x] = both


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _blend_levels(
    bench: cython.pointer[Bench],
    to: cython.pointer[DWORD],
    shares: cython.pointer[DWORD],
    count: cython.int,
) -> cython.void:
    larger, smaller = halves(bench.texels[1]), halves(bench.texels[2])
    for x in range(2 * padded(count, BLOCK)):
        halves(to)[x] = _between_pairs(larger[x], smaller[x], halves(shares)[x])


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _add_border(
    rule: cython.pointer[Stage],
    level: cython.pointer[Plane],
    smooth: cython.bint,
    u: cython.pointer[DWORD],
    v: cython.pointer[DWORD],
    texels: cython.pointer[DWORD],
    count: cython.int,
) -> cython.void:
    """To texels that were read as if clamped."""
    for x in range(count):
        share: cython.int = _inside(u[x], rule.address_u, smooth, level.width)
        share = share * _inside(v[x], rule.address_v, smooth, level.height) >> 8
        if share < 256:
            low: DWORD = _between_pairs(rule.border, texels[x], share)
            texels[x] = low | _between_pairs(rule.border >> 16, texels[x] >> 16, share) << 16


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _inside(
    place: cython.int, mode: cython.int, smooth: cython.bint, size: cython.int
) -> cython.int:
    """How much of what is read is the texture's own, of 256."""
    if mode != c.D3DTADDRESS_BORDER:
        return 256
    if not smooth:
        return 256 if 0 <= place < ONE_REPEAT else 0
    from_edge: cython.int = max(min(place, ONE_REPEAT - place), -(ONE_REPEAT >> 1))
    return min(max(((from_edge >> 5) * size >> 11) + 128, 0), 256)
