"""Makes fragments of spans. Their values depend only on the triangle and the pixel."""

import cython
from cython.cimports import table as c
from cython.cimports.freedirect.raster.software.fragments import (
    Values,
    add_run,
    spread_fog,
    spread_thresholds,
)
from cython.cimports.freedirect.raster.software.levels import texture_level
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
)
from cython.cimports.table import BYTE, DWORD, WORD, Vertex

# A mapping's values at a pixel, and the inverses of their divisors.
Point = cython.struct(values=cython.double[6], inverses=cython.double[3])

# More than a run's steps can lose, so that a pixel on the edge of a texel always gets that one.
NUDGE = cython.declare(cython.const[cython.int], 40)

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
    linear: Values[3]  # at the origin, across and down
    levels: cython.int[2] = [0, 0]
    if mapping.linear:
        _make_linear(bench, cython.address(mapping), vertices, linear, levels)
    fog: Slope = _fog_depth(plan.recipe.fog.source, vertices, shape)
    for index in range(count):
        rest: Span = spans[index]
        while rest.count:
            span = cython.address(batch.spans[batch.span_count])
            span[0] = rest
            span.count = length = min(rest.count, BATCH - batch.count)
            batch.span_count += 1
            x, y = rest.x - shape.x, rest.y - shape.y
            if plan.dithers:
                spread_thresholds(cython.address(batch.thresholds[batch.count]), span)
            if plan.recipe.fog.source > c.FOG_VERTEX:
                spread_fog(
                    cython.address(batch.fog_depths[batch.count]), cython.address(fog), x, y, length
                )
            if mapping.linear:
                start: Values = linear[0]
                _advance(cython.address(start), cython.address(linear[1]), x)
                _advance(cython.address(start), cython.address(linear[2]), y)
                add_run(
                    bench,
                    cython.address(start),
                    cython.address(linear[1]),
                    levels,
                    length,
                )
            else:
                _add_runs(bench, cython.address(mapping), vertices, shape, span)
            if batch.count == BATCH:
                shade(bench)
            rest.x += length
            rest.z += length * rest.z_step
            rest.count -= length


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _make_linear(
    bench: cython.pointer[Bench],
    mapping: cython.pointer[Mapping],
    vertices: cython.pointer[Vertex],
    linear: cython.pointer[Values],
    levels: cython.pointer[cython.int],
) -> cython.void:
    _fix(bench, mapping, vertices, mapping.at, True, linear)
    _fix(bench, mapping, vertices, mapping.across, False, linear + 1)
    _fix(bench, mapping, vertices, mapping.down, False, linear + 2)
    for stage in range(c.RASTER_STAGES):
        if bench.plan.chooses_level[stage]:
            levels[stage] = texture_level(bench.plan, stage, mapping, 0, 0, 1)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _add_runs(
    bench: cython.pointer[Bench],
    mapping: cython.pointer[Mapping],
    vertices: cython.pointer[Vertex],
    shape: cython.pointer[Shape],
    span: cython.pointer[Span],
) -> cython.void:
    """Runs are laid along the triangle's whole row, so that what hides a part moves nothing."""
    row = cython.address(bench.rows[span.y - bench.rows[0].y])
    x, y, first = span.x - shape.x, span.y - shape.y, row.x - shape.x
    end, last = x + span.count, first + row.count - 1
    here: Point
    there: Point
    changes: cython.double[6]
    start: Values
    step: Values
    levels: cython.int[2] = [0, 0]
    while x < end:
        section: cython.int = first + ((x - first) & -64)
        stride: cython.int = longest_run(mapping, section, min(section + 64, last), y)
        left: cython.int = first + ((x - first) & -stride)
        _evaluate(mapping, left, y, cython.address(there))
        while x < min(end, section + 64):
            right: cython.int = min(left + stride, last)
            here = there
            _evaluate(mapping, right, y, cython.address(there))
            for part in range(PARTS):
                for index in range(2 * part, 2 * part + 2 if mapping.pairs[part].used else 0):
                    changes[index] = (there.values[index] - here.values[index]) * _inverses[
                        right - left
                    ]
            _fix(bench, mapping, vertices, here.values, True, cython.address(start))
            _fix(bench, mapping, vertices, changes, False, cython.address(step))
            _find_levels(bench, mapping, cython.address(here), cython.address(there), levels)
            if x > left:
                _advance(cython.address(start), cython.address(step), x - left)
            left += stride
            add_run(
                bench,
                cython.address(start),
                cython.address(step),
                levels,
                min(left, end) - x,
            )
            x = left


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
def _find_levels(
    bench: cython.pointer[Bench],
    mapping: cython.pointer[Mapping],
    here: cython.pointer[Point],
    there: cython.pointer[Point],
    levels: cython.pointer[cython.int],
) -> cython.void:
    """In the middle of a run."""
    for stage in range(c.RASTER_STAGES):
        part: cython.int = 1 + stage
        if bench.plan.chooses_level[stage]:
            u = (here.values[2 * part] + there.values[2 * part]) * 0.5
            v = (here.values[2 * part + 1] + there.values[2 * part + 1]) * 0.5
            inverse = (here.inverses[part] + there.inverses[part]) * 0.5
            levels[stage] = texture_level(bench.plan, stage, mapping, u, v, inverse)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _fix(
    bench: cython.pointer[Bench],
    mapping: cython.pointer[Mapping],
    vertices: cython.pointer[Vertex],
    numbers: cython.p_double,
    absolute: cython.bint,
    values: cython.pointer[Values],
) -> cython.void:
    """From the numbers of a mapping's pairs, or their changes."""
    if mapping.pairs[WEIGHTS].used:
        second, third = (
            cython.cast(cython.int, rounded(numbers[0])),
            cython.cast(cython.int, rounded(numbers[1])),
        )
        _mix(cython.address(values.colours[0]), vertices, 0, second, third, absolute)
        if bench.plan.reads_specular:
            _mix(cython.address(values.colours[4]), vertices, 4, second, third, absolute)
    for stage in range(c.RASTER_STAGES):
        if mapping.pairs[1 + stage].used:
            for index in range(2 * stage, 2 * stage + 2):
                values.coordinates[index] = (
                    cython.cast(DWORD, rounded(numbers[2 + index])) + absolute * NUDGE
                )


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _mix(
    to: cython.pointer[WORD],
    vertices: cython.pointer[Vertex],
    first: cython.int,
    second: cython.int,
    third: cython.int,
    absolute: cython.bint,
) -> cython.void:
    for channel in range(4):
        own: cython.int = _channel(vertices, first + channel)
        change: cython.int = (_channel(vertices + 1, first + channel) - own) * second
        change += (_channel(vertices + 2, first + channel) - own) * third
        to[channel] = ((change + 2048) >> 12) + (own << 8 | 128 if absolute else 0)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _channel(vertex: cython.pointer[Vertex], channel: cython.int) -> cython.int:
    return cython.cast(cython.pointer[BYTE], cython.address(vertex.diffuse))[channel]


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _advance(
    values: cython.pointer[Values], step: cython.pointer[Values], pixels: cython.int
) -> cython.void:
    for index in range(8):
        values.colours[index] += step.colours[index] * pixels
    for index in range(4):
        values.coordinates[index] += step.coordinates[index] * pixels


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
