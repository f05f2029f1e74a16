"""Reads a texture for a batch. Only the fetching of texels is done one at a time."""

import cython
from cython.cimports import table as c
from cython.cimports.freedirect.pixels.plane import halves
from cython.cimports.freedirect.raster.software.addressing import address
from cython.cimports.freedirect.raster.software.work import (
    BLOCK,
    ONE_REPEAT,
    Bench,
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
    address(across, u, count, rule.address_u, smooth, level.width, 1)
    address(down, v, count, rule.address_v, smooth, level.height, level.width)
    texels = cython.cast(cython.pointer[DWORD], level.pixels)
    if smooth:
        # A row at a time, since x86 has too few registers for both.
        _fetch_pairs(bench, texels, down.low, 0, count)
        _fetch_pairs(bench, texels, down.high, 2, count)
        _blend_corners(bench, to, count)
    else:
        for x in range(count):
            to[x] = texels[down.low[x] + across.low[x]]
    if c.D3DTADDRESS_BORDER in (rule.address_u, rule.address_v):
        _add_border(rule, level, smooth, u, v, to, count)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _fetch_pairs(
    bench: cython.pointer[Bench],
    texels: cython.pointer[DWORD],
    rows: cython.pointer[DWORD],
    corner: cython.int,
    count: cython.int,
) -> cython.void:
    for x in range(count):
        row = texels + rows[x]
        bench.corners[corner][x] = row[bench.neighbours[0].low[x]]
        bench.corners[corner + 1][x] = row[bench.neighbours[0].high[x]]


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
