"""This module turns spans into fragments, whose values depend only on triangle and pixel.

A span is part of a row, and a batch holds the fragments that await shading. Interpolants come in
pairs: two barycentric weights, then each texture stage's u and v.
"""

from cython import address as addr
from cython import cast, declare, double, inline, int, short, void
from cython import pointer as ptr
from cython.cimports import c_api as c
from cython.cimports.c_api import DWORD, Vertex
from cython.cimports.freedirect.raster.software.maths import gradient_through, rounded
from cython.cimports.freedirect.raster.software.pixel_pipeline.shading import shade
from cython.cimports.freedirect.raster.software.scan_conversion.fragments import (
    interpolate_colours,
    interpolate_fog_depths,
    interpolate_linear,
    interpolate_run,
    write_dither_thresholds,
)
from cython.cimports.freedirect.raster.software.scan_conversion.interpolants import (
    MAX_REPEATS,
    PAIR_COUNT,
    WEIGHTS,
    Interpolants,
    longest_run,
    set_up_interpolants,
)
from cython.cimports.freedirect.raster.software.scan_conversion.interpolation import Sample
from cython.cimports.freedirect.raster.software.scan_conversion.mip_levels import (
    record_level,
    texture_level,
)
from cython.cimports.freedirect.raster.software.structs import (
    BATCH_SIZE,
    ONE_REPEAT,
    Gradient,
    Scratch,
    Span,
    Triangle,
    TriangleSetup,
    round_up,
)

_reciprocals = declare(double[65], [0] + [1 / length for length in range(1, 65)])


def add_fragments(
    scratch: ptr[Scratch],
    triangle: ptr[Triangle],
    setup: ptr[TriangleSetup],
    spans: ptr[Span],
    count: int,
) -> void:
    plan, batch = scratch.plan, addr(scratch.batch)
    vertices: ptr[Vertex] = triangle.vertices
    interpolants = declare(Interpolants)
    set_up_interpolants(addr(interpolants), scratch, triangle, setup)
    fog: Gradient = _fog_depth(plan.state.fog.source, vertices, setup)
    first: int = batch.count
    for index in range(count):
        source_span: ptr[Span] = spans + index
        done: int = 0
        while done < source_span.count:
            span = addr(batch.spans[batch.span_count])
            length: int = min(source_span.count - done, BATCH_SIZE - batch.count)
            span[0] = Span(
                source_span.x + done,
                source_span.y,
                length,
                source_span.z + done * source_span.z_step,
                source_span.z_step,
            )
            batch.span_count += 1
            x, y = span.x - setup.x, span.y - setup.y
            if plan.dithers:
                write_dither_thresholds(addr(batch.dither_thresholds[batch.count]), span)
            if plan.state.fog.source > c.FOG_VERTEX:
                interpolate_fog_depths(addr(batch.fog_depths[batch.count]), addr(fog), x, y, length)
            if interpolants.linear:
                _add_positions(scratch, x, y, length)
            else:
                _add_runs(scratch, addr(interpolants), setup, span)
            done += length
            if batch.count == BATCH_SIZE:
                _finish_triangle(scratch, addr(interpolants), vertices, first)
                shade(scratch)
                first = 0
    if batch.count > first:
        _finish_triangle(scratch, addr(interpolants), vertices, first)


@inline
def _add_positions(scratch: ptr[Scratch], x: short, y: short, count: int) -> void:
    batch = addr(scratch.batch)
    for index in range(batch.count, batch.count + round_up(count, 16)):
        batch.positions[0][index], batch.positions[1][index] = x, y
        x += 1
    batch.count += count


def _finish_triangle(
    scratch: ptr[Scratch], interpolants: ptr[Interpolants], vertices: ptr[Vertex], first: int
) -> void:
    """Compute the remaining attributes for all of the triangle's fragments in the batch."""
    if interpolants.linear:
        interpolate_linear(scratch, interpolants, first)
        for stage in range(c.RASTER_STAGES):
            if scratch.plan.chooses_level[stage]:
                record_level(
                    scratch, stage, texture_level(scratch.plan, stage, interpolants, 0, 0, 1), first
                )
    interpolate_colours(scratch, vertices, first)


def _add_runs(
    scratch: ptr[Scratch],
    interpolants: ptr[Interpolants],
    setup: ptr[TriangleSetup],
    span: ptr[Span],
) -> void:
    """Add a span as runs, with a perspective division at both ends of each.

    Runs are laid out along the triangle's whole row, so hiding a part does not shift the rest.
    """
    row = addr(scratch.rows[span.y - scratch.rows[0].y])
    x, y, first = span.x - setup.x, span.y - setup.y, row.x - setup.x
    end, last = x + span.count, first + row.count - 1
    points = declare(Sample[2])
    run_start, run_end = addr(points[0]), addr(points[1])
    while x < end:
        # The run length is chosen for each section of 64 pixels. `& -n` rounds down to a multiple.
        section: int = first + ((x - first) & -64)
        run_length: int = longest_run(interpolants, section, min(section + 64, last), y)
        left: int = first + ((x - first) & -run_length)
        if x == span.x - setup.x:
            _evaluate(interpolants, left, y, run_end)
        while x < min(end, section + 64):
            right: int = min(left + run_length, last)
            run_start, run_end = run_end, run_start
            _evaluate(interpolants, right, y, run_end)
            _add_run(
                scratch,
                interpolants,
                run_start,
                run_end,
                right - left,
                x - left,
                min(left + run_length, end) - x,
            )
            x = left = left + run_length


@inline
def _add_run(
    scratch: ptr[Scratch],
    interpolants: ptr[Interpolants],
    run_start: ptr[Sample],
    run_end: ptr[Sample],
    length: int,
    skipped: int,
    count: int,
) -> void:
    starts = declare(DWORD[6])
    steps = declare(DWORD[6])
    for pair_index in range(PAIR_COUNT):
        if interpolants.pairs[pair_index].used:
            for index in range(2 * pair_index, 2 * pair_index + 2):
                steps[index] = rounded(
                    (run_end.values[index] - run_start.values[index]) * _reciprocals[length]
                )
                starts[index] = (
                    cast(DWORD, rounded(run_start.values[index])) + skipped * steps[index]
                )
    interpolate_run(scratch, interpolants, starts, steps, count)
    first = scratch.batch.count
    scratch.batch.count += count
    for stage in range(c.RASTER_STAGES):
        if scratch.plan.chooses_level[stage]:
            # Choose the mipmap level at the middle of the run.
            pair_index = 1 + stage
            u = (run_start.values[2 * pair_index] + run_end.values[2 * pair_index]) * 0.5
            v = (run_start.values[2 * pair_index + 1] + run_end.values[2 * pair_index + 1]) * 0.5
            inverse_divisor = (run_start.inverses[pair_index] + run_end.inverses[pair_index]) * 0.5
            record_level(
                scratch,
                stage,
                texture_level(scratch.plan, stage, interpolants, u, v, inverse_divisor),
                first,
            )


@inline
def _evaluate(interpolants: ptr[Interpolants], x: double, y: double, sample: ptr[Sample]) -> void:
    for pair_index in range(PAIR_COUNT):
        pair = addr(interpolants.pairs[pair_index])
        if pair_index == WEIGHTS or (pair.used and pair.projected):
            divisor = pair.divisor.origin + x * pair.divisor.dx + y * pair.divisor.dy
            sample.inverses[pair_index] = 1 / divisor
        else:
            sample.inverses[pair_index] = sample.inverses[WEIGHTS]
        if pair.used:
            for index in range(2 * pair_index, 2 * pair_index + 2):
                value = (
                    interpolants.origin[index]
                    + x * interpolants.dx[index]
                    + y * interpolants.dy[index]
                )
                sample.values[index] = value * sample.inverses[pair_index]
    for index in range(2, 2 * PAIR_COUNT if interpolants.needs_clamp else 0):
        if (
            interpolants.pairs[index >> 1].used
            and interpolants.pairs[index >> 1].needs_clamp[index & 1]
        ):
            limit: double = MAX_REPEATS * ONE_REPEAT
            sample.values[index] = min(max(sample.values[index], -limit), limit)


@inline
def _fog_depth(source: int, vertices: ptr[Vertex], setup: ptr[TriangleSetup]) -> Gradient:
    """Return the gradient of the depth that table fog uses: z, or 1/w."""
    if source == c.FOG_BY_Z:
        return gradient_through(setup, vertices[0].z, vertices[1].z, vertices[2].z)
    if source == c.FOG_BY_W:
        return gradient_through(setup, vertices[0].rhw, vertices[1].rhw, vertices[2].rhw)
    return Gradient(0, 0, 0)
