"""How colours and texture coordinates lie across a triangle.

Perspective is exact at the ends of runs of pixels, and between them values are linear. Over a
length `n` in which the divisor changes by a share `s`, that shifts the picture by `n * s / 4`
pixels, which we keep within an eighth. Most small triangles need no division at all.
"""

import cython
from cython.cimports import table as c
from cython.cimports.freedirect.raster.software.reckoning import bits_of, logarithm, slope
from cython.cimports.freedirect.raster.software.work import (
    ONE_REPEAT,
    Bench,
    Shape,
    Slope,
    Triangle,
)
from cython.cimports.libc.math import fabsf
from cython.cimports.table import DWORD, Stage, Vertex

# In sixteenths of a pixel. Any further, and the rounding of steps would add up to be seen.
LARGEST_LINEAR = cython.declare(cython.const[cython.int], 56 * 16)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def map_triangle(
    mapping: cython.pointer[Mapping],
    bench: cython.pointer[Bench],
    triangle: cython.pointer[Triangle],
    shape: cython.pointer[Shape],
) -> cython.void:
    plan = bench.plan
    vertices: cython.pointer[Vertex] = triangle.vertices
    weights = cython.address(mapping.pairs[WEIGHTS])
    weights.used = (
        plan.reads_diffuse
        and _differ(vertices[0].diffuse, vertices[1].diffuse, vertices[2].diffuse)
    ) or (
        plan.reads_specular
        and _differ(vertices[0].specular, vertices[1].specular, vertices[2].specular)
    )
    weights.projected = weights.limited[0] = weights.limited[1] = mapping.limited = False
    mapping.linear = _is_nearly_flat(triangle)
    for index in range(c.RASTER_STAGES):
        pair, stage = (
            cython.address(mapping.pairs[1 + index]),
            cython.address(plan.recipe.stages[index]),
        )
        pair.used = plan.reads_texture[index]
        if pair.used:
            _examine(pair, stage, vertices, index)
            mapping.limited |= pair.limited[0] | pair.limited[1]
            mapping.linear &= not (pair.projected or mapping.limited)
    if mapping.linear:
        _set_slopes(mapping, vertices, shape, 1, 1, 1)
    else:
        _set_slopes(mapping, vertices, shape, vertices[0].rhw, vertices[1].rhw, vertices[2].rhw)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _differ(first: DWORD, second: DWORD, third: DWORD) -> cython.bint:
    return first != second or first != third


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _is_nearly_flat(triangle: cython.pointer[Triangle]) -> cython.bint:
    x: cython.pointer[cython.int] = triangle.x
    width, height = max(x[0], x[1], x[2]) - min(x[0], x[1], x[2]), triangle.y[2] - triangle.y[0]
    length: cython.int = max(width, height) + (min(width, height) >> 1)
    if length > LARGEST_LINEAR:
        return False
    a, b, last = triangle.vertices[0].rhw, triangle.vertices[1].rhw, triangle.vertices[2].rhw
    least, most = min(a, b, last), max(a, b, last)
    return length * (most - least) <= 8 * least


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _examine(
    pair: cython.pointer[Pair],
    stage: cython.pointer[Stage],
    vertices: cython.pointer[Vertex],
    index: cython.int,
) -> cython.void:
    pair.projected = stage.projected
    modes: cython.int[2] = [stage.address_u, stage.address_v]
    for axis in range(2):
        pair.limited[axis] = False
        for corner in range(3 if modes[axis] >= c.D3DTADDRESS_CLAMP else 0):
            farthest: cython.float = FARTHEST
            if stage.projected:
                # Where q changes its sign, coordinates go through infinity.
                q = vertices[corner].coordinates[index].q
                farthest *= q if vertices[0].coordinates[index].q > 0 else -q
            pair.limited[axis] |= fabsf(_coordinate(vertices + corner, index, axis)) >= farthest


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _coordinate(
    vertex: cython.pointer[Vertex], stage: cython.int, axis: cython.int
) -> cython.float:
    return cython.cast(cython.p_float, cython.address(vertex.coordinates[stage]))[axis]


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _set_slopes(
    mapping: cython.pointer[Mapping],
    vertices: cython.pointer[Vertex],
    shape: cython.pointer[Shape],
    first: cython.double,
    second: cython.double,
    third: cython.double,
) -> cython.void:
    """The last three are the vertices' rhw."""
    weights = cython.address(mapping.pairs[WEIGHTS])
    weights.divisor = Slope(1, 0, 0) if mapping.linear else slope(shape, first, second, third)
    if weights.used:
        _set(mapping, 0, shape.second, second * cython.cast(cython.int, WHOLE_WEIGHT))
        _set(mapping, 1, shape.third, third * cython.cast(cython.int, WHOLE_WEIGHT))
    for index in range(c.RASTER_STAGES):
        pair = cython.address(mapping.pairs[1 + index])
        if not pair.used:
            continue
        pair.divisor = weights.divisor
        for axis in range(3 if pair.projected else 2):
            found: Slope = slope(
                shape,
                first * _coordinate(vertices, index, axis),
                second * _coordinate(vertices + 1, index, axis),
                third * _coordinate(vertices + 2, index, axis),
            )
            if axis < 2:
                _set(mapping, 2 + 2 * index + axis, found, cython.cast(cython.int, ONE_REPEAT))
            else:
                pair.divisor = found


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _set(
    mapping: cython.pointer[Mapping], index: cython.int, value: Slope, scale: cython.double
) -> cython.void:
    mapping.at[index] = value.at * scale
    mapping.across[index], mapping.down[index] = value.across * scale, value.down * scale


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def longest_run(
    mapping: cython.pointer[Mapping], left: cython.int, right: cython.int, y: cython.int
) -> cython.int:
    """Between these pixels, counted from the shape's origin: a power of 2, up to 64."""
    if mapping.limited:
        return 1
    power: cython.int = 6
    for part in range(PARTS):
        pair = cython.address(mapping.pairs[part])
        if part == WEIGHTS or (pair.used and pair.projected):
            row = pair.divisor.at + y * pair.divisor.down
            one, other = row + left * pair.divisor.across, row + right * pair.divisor.across
            if bits_of(one) ^ bits_of(other) < 0:
                return 1
            doubling: cython.int = min(logarithm(one), logarithm(other)) - logarithm(
                pair.divisor.across
            )
            power = min(power, (doubling - 256) >> 9)
    return 1 << max(power, 0)
