"""This module sets up the interpolation of colours and texture coordinates across a triangle.

Perspective is exact at the ends of runs of pixels, and values are linear between them. Over a
length `n` in which the divisor changes by a fraction `s`, that shifts the image by `n * s / 4`
pixels, which we keep within an eighth. Most small triangles need no division at all.

Values come in pairs with one divisor: two barycentric weights, then each texture stage's u and v.
"""

import cython
from cython import address as addr
from cython import bint, cast, declare, double, float, inline, int, p_float, void
from cython import pointer as ptr
from cython.cimports import c_api as c
from cython.cimports.c_api import DWORD, Stage, Vertex
from cython.cimports.freedirect.raster.software.maths import gradient_through, log2_fixed
from cython.cimports.freedirect.raster.software.scan_conversion.interpolants import (
    MAX_REPEATS,
    WEIGHT_ONE,
    WEIGHTS,
    InterpolantPair,
    Interpolants,
    run_length_for,
)
from cython.cimports.freedirect.raster.software.structs import (
    ONE_REPEAT,
    Gradient,
    Scratch,
    Triangle,
    TriangleSetup,
)
from cython.cimports.libc.math import fabsf

# This is in sixteenths of a pixel. In larger triangles the rounding of steps would become visible.
MAX_LINEAR_SIZE = declare(cython.const[int], 56 * 16)


def set_up_interpolants(
    interpolants: ptr[Interpolants],
    scratch: ptr[Scratch],
    triangle: ptr[Triangle],
    setup: ptr[TriangleSetup],
) -> void:
    plan = scratch.plan
    vertices: ptr[Vertex] = triangle.vertices
    weights = addr(interpolants.pairs[WEIGHTS])
    weights.used = (
        plan.reads_diffuse
        and _differ(vertices[0].diffuse, vertices[1].diffuse, vertices[2].diffuse)
    ) or (
        plan.reads_specular
        and _differ(vertices[0].specular, vertices[1].specular, vertices[2].specular)
    )
    weights.projected = weights.needs_clamp[0] = weights.needs_clamp[1] = False
    interpolants.projected = interpolants.needs_clamp = False
    for index in range(c.RASTER_STAGES):
        pair, stage = (addr(interpolants.pairs[1 + index]), addr(plan.state.stages[index]))
        pair.used = plan.reads_texture[index]
        if pair.used:
            _check_coordinate_range(pair, stage, vertices, index)
            interpolants.needs_clamp |= pair.needs_clamp[0] | pair.needs_clamp[1]
            interpolants.projected |= pair.projected
    needs_runs: bint = interpolants.projected or interpolants.needs_clamp
    is_flat: bint = not (weights.used or plan.reads_texture[0] or plan.reads_texture[1])
    interpolants.linear = is_flat or (not needs_runs and _is_nearly_affine(triangle))
    if interpolants.linear:
        _set_gradients(interpolants, vertices, setup, 1, 1, 1)
    else:
        _set_gradients(
            interpolants, vertices, setup, vertices[0].rhw, vertices[1].rhw, vertices[2].rhw
        )
        interpolants.run_length = _common_run_length(interpolants, vertices)


@inline
def _common_run_length(interpolants: ptr[Interpolants], vertices: ptr[Vertex]) -> int:
    """Return the longest accurate run, if it is the same all over the triangle, or else 0."""
    if interpolants.needs_clamp or interpolants.projected:
        return interpolants.needs_clamp
    least: double = min(vertices[0].rhw, vertices[1].rhw, vertices[2].rhw)
    most: double = max(vertices[0].rhw, vertices[1].rhw, vertices[2].rhw)
    margin = most / 256  # far more than the rounding error of the divisor at any pixel
    step = interpolants.pairs[WEIGHTS].divisor.dx
    length: int = run_length_for(log2_fixed(least - margin), step)
    is_common: bint = least > margin and length == run_length_for(log2_fixed(most + margin), step)
    return length if is_common else 0


@inline
def _differ(first: DWORD, second: DWORD, third: DWORD) -> bint:
    return first != second or first != third


@inline
def _is_nearly_affine(triangle: ptr[Triangle]) -> bint:
    x: ptr[int] = triangle.x
    width, height = max(x[0], x[1], x[2]) - min(x[0], x[1], x[2]), triangle.y[2] - triangle.y[0]
    length: int = max(width, height) + (min(width, height) >> 1)
    if length > MAX_LINEAR_SIZE:
        return False
    rhw0, rhw1, rhw2 = triangle.vertices[0].rhw, triangle.vertices[1].rhw, triangle.vertices[2].rhw
    min_rhw, max_rhw = min(rhw0, rhw1, rhw2), max(rhw0, rhw1, rhw2)
    return length * (max_rhw - min_rhw) <= 8 * min_rhw  # see the module's docstring


@inline
def _check_coordinate_range(
    pair: ptr[InterpolantPair], stage: ptr[Stage], vertices: ptr[Vertex], index: int
) -> void:
    pair.projected = stage.projected
    modes = declare(int[2], [stage.address_u, stage.address_v])
    for axis in range(2):
        pair.needs_clamp[axis] = False
        for vertex_index in range(3 if modes[axis] >= c.D3DTADDRESS_CLAMP else 0):
            limit: float = MAX_REPEATS
            if stage.projected:
                # Where q changes its sign, coordinates go through infinity.
                q = vertices[vertex_index].coordinates[index].q
                limit *= q if vertices[0].coordinates[index].q > 0 else -q
            pair.needs_clamp[axis] |= (
                fabsf(_coordinate(vertices + vertex_index, index, axis)) >= limit
            )


@inline
def _coordinate(vertex: ptr[Vertex], stage: int, axis: int) -> float:
    return cast(p_float, addr(vertex.coordinates[stage]))[axis]


@inline
def _set_gradients(
    interpolants: ptr[Interpolants],
    vertices: ptr[Vertex],
    setup: ptr[TriangleSetup],
    rhw0: double,
    rhw1: double,
    rhw2: double,
) -> void:
    weights = addr(interpolants.pairs[WEIGHTS])
    weights.divisor = (
        Gradient(1, 0, 0) if interpolants.linear else gradient_through(setup, rhw0, rhw1, rhw2)
    )
    if weights.used:
        _store_gradient(interpolants, 0, setup.weight1, rhw1 * cast(int, WEIGHT_ONE))
        _store_gradient(interpolants, 1, setup.weight2, rhw2 * cast(int, WEIGHT_ONE))
    for index in range(c.RASTER_STAGES):
        pair = addr(interpolants.pairs[1 + index])
        if not pair.used:
            continue
        pair.divisor = weights.divisor
        for axis in range(3 if pair.projected else 2):
            value: Gradient = gradient_through(
                setup,
                rhw0 * _coordinate(vertices, index, axis),
                rhw1 * _coordinate(vertices + 1, index, axis),
                rhw2 * _coordinate(vertices + 2, index, axis),
            )
            if axis < 2:
                _store_gradient(interpolants, 2 + 2 * index + axis, value, cast(int, ONE_REPEAT))
            else:
                pair.divisor = value


@inline
def _store_gradient(
    interpolants: ptr[Interpolants], index: int, value: Gradient, scale: double
) -> void:
    interpolants.origin[index] = value.origin * scale
    interpolants.dx[index], interpolants.dy[index] = value.dx * scale, value.dy * scale
