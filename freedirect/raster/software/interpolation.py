"""Makes fragments of spans. Their values depend only on the triangle and the pixel."""

import cython
from cython.cimports import table as c
from cython.cimports.freedirect.raster.software.fragments import (
    spread_colours,
    spread_fog,
    spread_linear,
    spread_run,
    spread_thresholds,
)
from cython.cimports.freedirect.raster.software.levels import note_level, texture_level
from cython.cimports.freedirect.raster.software.mapping import (
    FARTHEST,
    PARTS,
    WEIGHTS,
    Mapping,
    longest_run,
    map_triangle,
)
from cython.cimports.freedirect.raster.software.reckoning import rounded, slope
from cython.cimports.freedirect.raster.software.shading import shade
from cython.cimports.freedirect.raster.software.work import (
    BATCH,
    ONE_REPEAT,
    Bench,
    Shape,
    Slope,
    Span,
    Triangle,
    padded,
)
from cython.cimports.table import DWORD, Vertex

# A mapping's values at a pixel, and the inverses of their divisors.
Point = cython.struct(values=cython.double[6], inverses=cython.double[3])


_inverses = cython.declare(cython.double[65], [0] + [1 / length for length in range(1, 65)])


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def add_fragments(
    bench: cython.pointer[Bench],
    triangle: cython.pointer[Triangle],
    shape: cython.pointer[Shape],
    spans: cython.pointer[Span],
    count: cython.int,
) -> cython.void:
    plan, batch = bench.plan, cython.address(bench.batch)
    vertices: cython.pointer[Vertex] = triangle.vertices
    mapping: Mapping
    map_triangle(cython.address(mapping), bench, triangle, shape)
    fog: Slope = _fog_depth(plan.recipe.fog.source, vertices, shape)
    first: cython.int = batch.count
    for index in range(count):
        whole: cython.pointer[Span] = spans + index
        done: cython.int = 0
        while done < whole.count:
            span = cython.address(batch.spans[batch.span_count])
            length: cython.int = min(whole.count - done, BATCH - batch.count)
            span[0] = Span(
                whole.x + done, whole.y, length, whole.z + done * whole.z_step, whole.z_step
            )
            batch.span_count += 1
            x, y = span.x - shape.x, span.y - shape.y
            if plan.dithers:
                spread_thresholds(cython.address(batch.thresholds[batch.count]), span)
            if plan.recipe.fog.source > c.FOG_VERTEX:
                spread_fog(
                    cython.address(batch.fog_depths[batch.count]), cython.address(fog), x, y, length
                )
            if mapping.linear:
                _add_places(bench, x, y, length)
            else:
                _add_runs(bench, cython.address(mapping), shape, span)
            done += length
            if batch.count == BATCH:
                _complete(bench, cython.address(mapping), vertices, first)
                shade(bench)
                first = 0
    if batch.count > first:
        _complete(bench, cython.address(mapping), vertices, first)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _add_places(
    bench: cython.pointer[Bench], x: cython.short, y: cython.short, count: cython.int
) -> cython.void:
    batch = cython.address(bench.batch)
    for index in range(batch.count, batch.count + padded(count, 16)):
        batch.places[0][index], batch.places[1][index] = x, y
        x += 1
    batch.count += count


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _complete(
    bench: cython.pointer[Bench],
    mapping: cython.pointer[Mapping],
    vertices: cython.pointer[Vertex],
    first: cython.int,
) -> cython.void:
    """What is done for all of the triangle's fragments in the batch at once."""
    if mapping.linear:
        spread_linear(bench, mapping, first)
        for stage in range(c.RASTER_STAGES):
            if bench.plan.chooses_level[stage]:
                note_level(bench, stage, texture_level(bench.plan, stage, mapping, 0, 0, 1), first)
    spread_colours(bench, vertices, first)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _add_runs(
    bench: cython.pointer[Bench],
    mapping: cython.pointer[Mapping],
    shape: cython.pointer[Shape],
    span: cython.pointer[Span],
) -> cython.void:
    """Runs are laid along the triangle's whole row, so that what hides a part moves nothing."""
    row = cython.address(bench.rows[span.y - bench.rows[0].y])
    x, y, first = span.x - shape.x, span.y - shape.y, row.x - shape.x
    end, last = x + span.count, first + row.count - 1
    points: Point[2]
    here, there = cython.address(points[0]), cython.address(points[1])
    while x < end:
        section: cython.int = first + ((x - first) & -64)
        stride: cython.int = longest_run(mapping, section, min(section + 64, last), y)
        left: cython.int = first + ((x - first) & -stride)
        if x == span.x - shape.x:
            _evaluate(mapping, left, y, there)
        while x < min(end, section + 64):
            right: cython.int = min(left + stride, last)
            here, there = there, here
            _evaluate(mapping, right, y, there)
            _add_run(
                bench, mapping, here, there, right - left, x - left, min(left + stride, end) - x
            )
            x = left = left + stride


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _add_run(
    bench: cython.pointer[Bench],
    mapping: cython.pointer[Mapping],
    here: cython.pointer[Point],
    there: cython.pointer[Point],
    length: cython.int,
    skipped: cython.int,
    count: cython.int,
) -> cython.void:
    starts: DWORD[6]
    steps: DWORD[6]
    for part in range(PARTS):
        if mapping.pairs[part].used:
            for index in range(2 * part, 2 * part + 2):
                steps[index] = rounded(
                    (there.values[index] - here.values[index]) * _inverses[length]
                )
                starts[index] = (
                    cython.cast(DWORD, rounded(here.values[index])) + skipped * steps[index]
                )
    spread_run(bench, mapping, starts, steps, count)
    first = bench.batch.count
    bench.batch.count += count
    for stage in range(c.RASTER_STAGES):
        if bench.plan.chooses_level[stage]:
            # In the middle of the run.
            part = 1 + stage
            u = (here.values[2 * part] + there.values[2 * part]) * 0.5
            v = (here.values[2 * part + 1] + there.values[2 * part + 1]) * 0.5
            inverse = (here.inverses[part] + there.inverses[part]) * 0.5
            note_level(
                bench, stage, texture_level(bench.plan, stage, mapping, u, v, inverse), first
            )


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _evaluate(
    mapping: cython.pointer[Mapping],
    x: cython.double,
    y: cython.double,
    point: cython.pointer[Point],
) -> cython.void:
    for part in range(PARTS):
        pair = cython.address(mapping.pairs[part])
        if part == WEIGHTS or (pair.used and pair.projected):
            divisor = pair.divisor.at + x * pair.divisor.across + y * pair.divisor.down
            point.inverses[part] = 1 / divisor
        else:
            point.inverses[part] = point.inverses[WEIGHTS]
        if pair.used:
            for index in range(2 * part, 2 * part + 2):
                value = mapping.at[index] + x * mapping.across[index] + y * mapping.down[index]
                point.values[index] = value * point.inverses[part]
    for index in range(2, 2 * PARTS if mapping.limited else 0):
        if mapping.pairs[index >> 1].used and mapping.pairs[index >> 1].limited[index & 1]:
            limit: cython.double = FARTHEST * ONE_REPEAT
            point.values[index] = min(max(point.values[index], -limit), limit)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _fog_depth(
    source: cython.int, vertices: cython.pointer[Vertex], shape: cython.pointer[Shape]
) -> Slope:
    """z, or the inverse of w."""
    if source == c.FOG_BY_Z:
        return slope(shape, vertices[0].z, vertices[1].z, vertices[2].z)
    if source == c.FOG_BY_W:
        return slope(shape, vertices[0].rhw, vertices[1].rhw, vertices[2].rhw)
    return Slope(0, 0, 0)
