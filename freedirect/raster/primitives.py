"""This module turns points, lines and triangles into the triangles that a renderer draws.

With flat shading, a primitive takes the colour of its first vertex.
"""

from cython import address as addr
from cython import bint, cast, declare, double, float, inline, int, p_float, void
from cython import pointer as ptr
from cython.cimports import c_api
from cython.cimports.c_api import DWORD, Vertex
from cython.cimports.freedirect.raster.batch import next_triangle
from cython.cimports.freedirect.raster.clipping import MAX_POLYGON_VERTICES, clip
from cython.cimports.freedirect.raster.primitives import PrimitiveState
from cython.cimports.freedirect.raster.projection import (
    CLIP_FLAGS,
    HALF,
    NEEDS_CLIPPING,
    NOT_FINITE,
    ClipVertex,
    clamped,
)
from cython.cimports.libc.math import fabsf

_copies = declare(ClipVertex[3])
_polygon = declare(Vertex[MAX_POLYGON_VERTICES])


def emit_point(state: ptr[PrimitiveState], clip_vertex: ptr[ClipVertex]) -> void:
    if not clip_vertex.outcode & (NEEDS_CLIPPING | NOT_FINITE):
        _emit_line_quad(state, addr(clip_vertex.vertex), addr(clip_vertex.vertex), True)


def emit_line(state: ptr[PrimitiveState], start: ptr[ClipVertex], end: ptr[ClipVertex]) -> void:
    vertices = declare(ptr[ClipVertex][2], [start, end])
    if _clip_to_polygon(state, vertices, 2):
        _emit_line_quad(state, addr(_polygon[0]), addr(_polygon[1]), state.last_pixel)


def emit_triangle(
    state: ptr[PrimitiveState],
    a: ptr[ClipVertex],
    b: ptr[ClipVertex],
    c: ptr[ClipVertex],
    edge_flags: DWORD,
) -> void:
    """Clip, cull and queue a triangle. `edge_flags` has a bit for each wireframe edge to draw."""
    needs_clipping: DWORD = (a.outcode | b.outcode | c.outcode) & (NEEDS_CLIPPING | NOT_FINITE)
    if not needs_clipping and state.fill == c_api.D3DFILL_SOLID:
        hidden: bint = a.outcode & b.outcode & c.outcode & CLIP_FLAGS
        if not hidden and _survives_culling(
            state, _signed_area(addr(a.vertex), addr(b.vertex), addr(c.vertex))
        ):
            queued = _queue_triangle(state, addr(a.vertex), addr(b.vertex), addr(c.vertex))
            for index in range(1, 3 if state.flat or state.wrap_flags else 0):
                _apply_flat_and_wrap(state, queued + index, queued)
        return
    vertices = declare(ptr[ClipVertex][3], [a, b, c])
    count: int = _clip_to_polygon(state, vertices, 3)
    area: double = 0
    for index in range(2, count):
        area += _signed_area(_polygon, addr(_polygon[index - 1]), addr(_polygon[index]))
    for index in range(count if _survives_culling(state, area) else 0):
        vertex = addr(_polygon[index])
        if state.fill == c_api.D3DFILL_POINT:
            _emit_line_quad(state, vertex, vertex, True)
        elif state.fill == c_api.D3DFILL_WIREFRAME:
            if needs_clipping or edge_flags >> index & 1:
                _emit_line_quad(state, vertex, addr(_polygon[(index + 1) % count]), False)
        elif index >= 2:
            _queue_triangle(state, _polygon, vertex - 1, vertex)


def _clip_to_polygon(state: ptr[PrimitiveState], vertices: ptr[ptr[ClipVertex]], count: int) -> int:
    """Put the visible part of a primitive in `_polygon`, and return its vertex count."""
    any_outcode: DWORD = 0
    common_outcode: DWORD = CLIP_FLAGS
    for index in range(count):
        any_outcode |= vertices[index].outcode
        common_outcode &= vertices[index].outcode
        _copies[index] = vertices[index][0]
        vertices[index] = addr(_copies[index])
        _apply_flat_and_wrap(state, addr(_copies[index].vertex), addr(_copies[0].vertex))
        _polygon[index] = _copies[index].vertex
    if common_outcode or any_outcode & NOT_FINITE:
        return 0
    return (
        clip(vertices, count, addr(state.viewport), _polygon)
        if any_outcode & NEEDS_CLIPPING
        else count
    )


@inline
def _apply_flat_and_wrap(
    state: ptr[PrimitiveState], vertex: ptr[Vertex], first: ptr[Vertex]
) -> void:
    if state.flat:
        vertex.diffuse = first.diffuse
        vertex.specular ^= (vertex.specular ^ first.specular) & 0xFFFFFF  # alpha is fog, never flat
    coordinates = cast(p_float, vertex.coordinates)
    first_coordinates = cast(p_float, first.coordinates)
    for index in range(3 * c_api.RASTER_STAGES if state.wrap_flags else 0):
        # D3DWRAP interpolates the shorter way round the texture.
        if (
            state.wrap_flags >> index & 1
            and fabsf(coordinates[index] - first_coordinates[index]) > HALF
        ):
            coordinates[index] += 1 if coordinates[index] < first_coordinates[index] else -1


@inline
def _signed_area(a: ptr[Vertex], b: ptr[Vertex], c: ptr[Vertex]) -> double:
    """Return twice the triangle's area, which is positive if it is clockwise on the screen."""
    x: double = a.x
    y: double = a.y
    return (b.x - x) * (c.y - y) - (c.x - x) * (b.y - y)


@inline
def _survives_culling(state: ptr[PrimitiveState], area: double) -> bint:
    if state.cull == c_api.D3DCULL_CCW:
        return area > 0
    return area < 0 if state.cull == c_api.D3DCULL_CW else True


def _emit_line_quad(
    state: ptr[PrimitiveState], start: ptr[Vertex], end: ptr[Vertex], last_pixel: bint
) -> void:
    """Draw a line as a parallelogram that covers one pixel for each step on the longer axis."""
    dx, dy = end.x - start.x, end.y - start.y
    steep: bint = fabsf(dy) > fabsf(dx)
    length: float = fabsf(dy if steep else dx)
    step_x: float = HALF * dx / length if length else HALF
    step_y: float = HALF * dy / length if length else 0
    quad = declare(Vertex[4])
    # Corners 0 and 1 are at the start of the line, and 2 and 3 at its end.
    for index in range(4):
        quad[index] = end[0] if index & 2 else start[0]
        direction: int = 1 if index & 2 and last_pixel else -1
        offset: float = HALF if index & 1 else -HALF
        quad[index].x += direction * step_x + (offset if steep else 0)
        quad[index].y += direction * step_y + (0 if steep else offset)
    _queue_triangle(state, addr(quad[0]), addr(quad[1]), addr(quad[2]))
    _queue_triangle(state, addr(quad[2]), addr(quad[1]), addr(quad[3]))


@inline
def _queue_triangle(
    state: ptr[PrimitiveState], a: ptr[Vertex], b: ptr[Vertex], c: ptr[Vertex]
) -> ptr[Vertex]:
    vertices = next_triangle()
    vertices[0], vertices[1], vertices[2] = a[0], b[0], c[0]
    for index in range(3 if state.z_bias else 0):
        vertices[index].z = clamped(vertices[index].z - state.z_bias, 0, 1)
    return vertices
