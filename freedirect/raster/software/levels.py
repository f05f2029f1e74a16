"""Chooses a mipmap level and a filter for a run of fragments. Levels are counted in 256ths."""

import cython
from cython.cimports import table as c
from cython.cimports.freedirect.raster.software.mapping import Mapping
from cython.cimports.freedirect.raster.software.reckoning import logarithm
from cython.cimports.freedirect.raster.software.work import (
    BLOCK,
    ONE_REPEAT,
    Bench,
    Plan,
    Stretch,
    padded,
)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def texture_level(
    plan: cython.pointer[Plan],
    stage: cython.int,
    mapping: cython.pointer[Mapping],
    u: cython.double,
    v: cython.double,
    inverse: cython.double,
) -> cython.int:
    """At these coordinates, where the divisor has this inverse. Below 0, it is magnified."""
    largest = cython.address(plan.recipe.stages[stage].texture.levels[0])
    divisor, first = cython.address(mapping.pairs[1 + stage].divisor), 2 + 2 * stage
    u_across = (mapping.across[first] - u * divisor.across) * largest.width
    v_across = (mapping.across[first + 1] - v * divisor.across) * largest.height
    u_down = (mapping.down[first] - u * divisor.down) * largest.width
    v_down = (mapping.down[first + 1] - v * divisor.down) * largest.height
    square = max(u_across * u_across + v_across * v_across, u_down * u_down + v_down * v_down)
    level: cython.int = (logarithm(square * inverse * inverse) >> 1) - logarithm(
        cython.cast(cython.int, ONE_REPEAT)
    )
    return level + plan.level_bias[stage]


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def note_level(
    bench: cython.pointer[Bench], stage: cython.int, level: cython.int, first: cython.int
) -> cython.void:
    """For the batch's fragments from `first` on."""
    rule, batch = cython.address(bench.plan.recipe.stages[stage]), cython.address(bench.batch)
    reading = cython.address(batch.readings[stage])
    smooth: cython.bint = rule.smooth_smaller if level > 0 else rule.smooth_larger
    last: cython.int = rule.first_level if rule.mipmaps == c.D3DTFP_NONE else rule.texture.count - 1
    level = max(min(level, last << 8), rule.first_level << 8)
    if rule.mipmaps != c.D3DTFP_LINEAR:
        level = (level + 128) & -256
    stretch: Stretch = Stretch(batch.count, level >> 8, smooth, level & 255 != 0)
    if stretch.between_levels:
        shares = cython.address(reading.next_level_shares[first])
        for index in range(padded(batch.count - first, BLOCK)):
            shares[index] = (level & 255) * 0x10001
    known: cython.int = batch.stretch_counts[stage]
    if known and _alike(cython.address(reading.stretches[known - 1]), cython.address(stretch)):
        known -= 1
    reading.stretches[known] = stretch
    batch.stretch_counts[stage] = known + 1


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _alike(one: cython.pointer[Stretch], other: cython.pointer[Stretch]) -> cython.bint:
    return (
        one.level == other.level
        and one.smooth == other.smooth
        and one.between_levels == other.between_levels
    )
