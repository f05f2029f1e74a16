"""This module chooses the mipmap level, in 256ths, and the filter for a run of fragments."""

from cython import address as addr
from cython import bint, cast, double, inline, int, void
from cython import pointer as ptr
from cython.cimports import c_api as c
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


def record_linear_level(
    scratch: ptr[Scratch], interpolants: ptr[Interpolants], stage: int, first: int
) -> void:
    """Choose one level for the fragments from `first` on, which need no perspective correction."""
    level: int = _texture_level(scratch.plan, stage, interpolants, 0, 0, 1)
    _record_level(scratch, stage, level, first, scratch.batch.count)


def record_run_levels(
    scratch: ptr[Scratch], interpolants: ptr[Interpolants], stage: int, first: int
) -> void:
    """Choose a level at the middle of each listed run. The runs start at the fragment `first`."""
    levels: ptr[int] = scratch.run_levels
    for index in range(scratch.run_end_count):
        if scratch.run_ends[index].count:
            start, end = addr(scratch.samples[index - 1]), addr(scratch.samples[index])
            u, v = (start.u + end.u) * 0.5, (start.v + end.v) * 0.5
            inverse = (start.inverse + end.inverse) * 0.5
            levels[index] = _texture_level(scratch.plan, stage, interpolants, u, v, inverse)
    for index in range(scratch.run_end_count):
        count: int = scratch.run_ends[index].count
        if count:
            _record_level(scratch, stage, levels[index], first, first + count)
            first += count


@inline
def _texture_level(
    plan: ptr[DrawPlan],
    stage: int,
    interpolants: ptr[Interpolants],
    u: double,
    v: double,
    inverse_divisor: double,
) -> int:
    """Return the level at (u, v), given 1 / the perspective divisor. Below 0 is magnification."""
    top_level = addr(plan.state.stages[stage].texture.levels[0])
    divisor, first = addr(interpolants.pairs[1 + stage].divisor), 2 + 2 * stage
    du_dx = (interpolants.dx[first] - u * divisor.dx) * top_level.width
    dv_dx = (interpolants.dx[first + 1] - v * divisor.dx) * top_level.height
    du_dy = (interpolants.dy[first] - u * divisor.dy) * top_level.width
    dv_dy = (interpolants.dy[first + 1] - v * divisor.dy) * top_level.height
    footprint_squared = max(du_dx * du_dx + dv_dx * dv_dx, du_dy * du_dy + dv_dy * dv_dy)
    level: int = (
        log2_fixed(footprint_squared * inverse_divisor * inverse_divisor) >> 1
    ) - log2_fixed(cast(int, ONE_REPEAT))
    return level + plan.lod_bias[stage]


@inline
def _record_level(scratch: ptr[Scratch], stage: int, level: int, first: int, end: int) -> void:
    """Record the mipmap level and the filter for the batch's fragments in range(first, end)."""
    stage_state, batch = (addr(scratch.plan.state.stages[stage]), addr(scratch.batch))
    texture_input = addr(batch.texture_inputs[stage])
    bilinear: bint = stage_state.min_linear if level > 0 else stage_state.mag_linear
    last: int = (
        stage_state.base_level
        if stage_state.mip_filter == c.D3DTFP_NONE
        else stage_state.texture.count - 1
    )
    level = max(min(level, last << 8), stage_state.base_level << 8)
    if stage_state.mip_filter != c.D3DTFP_LINEAR:
        level = (level + 128) & -256  # the nearest whole level
    sample_run: SampleRun = SampleRun(end, level >> 8, bilinear, level & 255 != 0)
    if sample_run.between_levels:
        fractions = addr(texture_input.next_level_fractions[first])
        for index in range(round_up(end - first, BLOCK_SIZE)):
            fractions[index] = (level & 255) * 0x10001  # in both 16-bit halves
    run_count: int = batch.sample_run_counts[stage]
    if run_count and _samples_alike(
        addr(texture_input.sample_runs[run_count - 1]), addr(sample_run)
    ):
        run_count -= 1
    texture_input.sample_runs[run_count] = sample_run
    batch.sample_run_counts[stage] = run_count + 1


@inline
def _samples_alike(a: ptr[SampleRun], b: ptr[SampleRun]) -> bint:
    return a.level == b.level and a.bilinear == b.bilinear and a.between_levels == b.between_levels
