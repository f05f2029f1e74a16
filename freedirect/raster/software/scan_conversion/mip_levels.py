"""This module chooses the mipmap level, in 256ths, and the filter for a run of fragments."""

import cython
from cython.cimports import table as c
from cython.cimports.freedirect.raster.software.maths import log2_fixed
from cython.cimports.freedirect.raster.software.scan_conversion.interpolants import Interpolants
from cython.cimports.freedirect.raster.software.structs import (
    BLOCK_SIZE,
    ONE_REPEAT,
    DrawPlan,
    SampleRun,
    Scratch,
    round_up,
)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def texture_level(
    plan: cython.pointer[DrawPlan],
    stage: cython.int,
    interpolants: cython.pointer[Interpolants],
    u: cython.double,
    v: cython.double,
    inverse: cython.double,
) -> cython.int:
    """Return the level at (u, v), where 1/divisor is `inverse`. Below 0 means magnification."""
    top_level = cython.address(plan.state.stages[stage].texture.levels[0])
    divisor, first = cython.address(interpolants.pairs[1 + stage].divisor), 2 + 2 * stage
    du_dx = (interpolants.dx[first] - u * divisor.dx) * top_level.width
    dv_dx = (interpolants.dx[first + 1] - v * divisor.dx) * top_level.height
    du_dy = (interpolants.dy[first] - u * divisor.dy) * top_level.width
    dv_dy = (interpolants.dy[first + 1] - v * divisor.dy) * top_level.height
    footprint_squared = max(du_dx * du_dx + dv_dx * dv_dx, du_dy * du_dy + dv_dy * dv_dy)
    level: cython.int = (log2_fixed(footprint_squared * inverse * inverse) >> 1) - log2_fixed(
        cython.cast(cython.int, ONE_REPEAT)
    )
    return level + plan.lod_bias[stage]


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def record_level(
    scratch: cython.pointer[Scratch], stage: cython.int, level: cython.int, first: cython.int
) -> cython.void:
    """Record the mipmap level and the filter for the batch's fragments from `first` on."""
    stage_state, batch = (
        cython.address(scratch.plan.state.stages[stage]),
        cython.address(scratch.batch),
    )
    texture_input = cython.address(batch.texture_inputs[stage])
    bilinear: cython.bint = stage_state.min_linear if level > 0 else stage_state.mag_linear
    last: cython.int = (
        stage_state.base_level
        if stage_state.mip_filter == c.D3DTFP_NONE
        else stage_state.texture.count - 1
    )
    level = max(min(level, last << 8), stage_state.base_level << 8)
    if stage_state.mip_filter != c.D3DTFP_LINEAR:
        level = (level + 128) & -256
    sample_run: SampleRun = SampleRun(batch.count, level >> 8, bilinear, level & 255 != 0)
    if sample_run.between_levels:
        fractions = cython.address(texture_input.next_level_fractions[first])
        for index in range(round_up(batch.count - first, BLOCK_SIZE)):
            fractions[index] = (level & 255) * 0x10001
    run_count: cython.int = batch.sample_run_counts[stage]
    if run_count and _samples_alike(
        cython.address(texture_input.sample_runs[run_count - 1]), cython.address(sample_run)
    ):
        run_count -= 1
    texture_input.sample_runs[run_count] = sample_run
    batch.sample_run_counts[stage] = run_count + 1


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _samples_alike(a: cython.pointer[SampleRun], b: cython.pointer[SampleRun]) -> cython.bint:
    return a.level == b.level and a.bilinear == b.bilinear and a.between_levels == b.between_levels
