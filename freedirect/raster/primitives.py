"""This module turns points, lines and triangles into the triangles that a renderer draws.

With flat shading, a primitive takes the colour of its first vertex.
"""

import cython
from cython.cimports import table
from cython.cimports.freedirect.raster.batch import next_triangle
from cython.cimports.freedirect.raster.clipping import MAX_POLYGON_VERTICES, clip
from cython.cimports.freedirect.raster.projection import (
    CLIP_FLAGS,
    HALF,
    NEEDS_CLIPPING,
    NOT_FINITE,
    ClipVertex,
    clamped,
)
from cython.cimports.libc.math import fabsf
from cython.cimports.table import DWORD, Vertex

_copies = cython.declare(ClipVertex[3])
_polygon = cython.declare(Vertex[MAX_POLYGON_VERTICES])


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def emit_point(
    state: cython.pointer[PrimitiveState], clip_vertex: cython.pointer[ClipVertex]
) -> cython.void:
    if not clip_vertex.outcode & (NEEDS_CLIPPING | NOT_FINITE):
        _emit_line_quad(
            state, cython.address(clip_vertex.vertex), cython.address(clip_vertex.vertex), True
        )


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def emit_line(
    state: cython.pointer[PrimitiveState],
    start: cython.pointer[ClipVertex],
    end: cython.pointer[ClipVertex],
) -> cython.void:
    vertices: cython.pointer[ClipVertex][2] = [start, end]
    if _clip_to_polygon(state, vertices, 2):
        _emit_line_quad(
            state, cython.address(_polygon[0]), cython.address(_polygon[1]), state.last_pixel
        )


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def emit_triangle(
    state: cython.pointer[PrimitiveState],
    a: cython.pointer[ClipVertex],
    b: cython.pointer[ClipVertex],
    c: cython.pointer[ClipVertex],
    edge_flags: DWORD,
) -> cython.void:
    """Clip, cull and queue a triangle. `edge_flags` has a bit for each wireframe edge to draw."""
    needs_clipping: DWORD = (a.outcode | b.outcode | c.outcode) & (NEEDS_CLIPPING | NOT_FINITE)
    if not (needs_clipping or state.flat or state.wrap_flags) and state.fill == table.D3DFILL_SOLID:
        hidden: cython.bint = a.outcode & b.outcode & c.outcode & CLIP_FLAGS
        if not hidden and _survives_culling(
            state,
            _signed_area(
                cython.address(a.vertex), cython.address(b.vertex), cython.address(c.vertex)
            ),
        ):
            _queue_triangle(
                state, cython.address(a.vertex), cython.address(b.vertex), cython.address(c.vertex)
            )
        return
    vertices: cython.pointer[ClipVertex][3] = [a, b, c]
    count: cython.int = _clip_to_polygon(state, vertices, 3)
    area: cython.double = 0
    for index in range(2, count):
        area += _signed_area(
            _polygon, cython.address(_polygon[index - 1]), cython.address(_polygon[index])
        )
    for index in range(count if _survives_culling(state, area) else 0):
        vertex = cython.address(_polygon[index])
        if state.fill == table.D3DFILL_POINT:
            _emit_line_quad(state, vertex, vertex, True)
        elif state.fill == table.D3DFILL_WIREFRAME:
            if needs_clipping or edge_flags >> index & 1:
                _emit_line_quad(state, vertex, cython.address(_polygon[(index + 1) % count]), False)
        elif index >= 2:
            _queue_triangle(state, _polygon, vertex - 1, vertex)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _clip_to_polygon(
    state: cython.pointer[PrimitiveState],
    vertices: cython.pointer[cython.pointer[ClipVertex]],
    count: cython.int,
) -> cython.int:
    """Put the visible part of a primitive in `_polygon`, and return its vertex count."""
    any_outcode: DWORD = 0
    common_outcode: DWORD = CLIP_FLAGS
    for index in range(count):
        any_outcode |= vertices[index].outcode
        common_outcode &= vertices[index].outcode
        _copies[index] = vertices[index][0]
        vertices[index] = cython.address(_copies[index])
        _apply_flat_and_wrap(
            state, cython.address(_copies[index].vertex), cython.address(_copies[0].vertex)
        )
        _polygon[index] = _copies[index].vertex
    if common_outcode or any_outcode & NOT_FINITE:
        return 0
    return (
        clip(vertices, count, cython.address(state.view), _polygon)
        if any_outcode & NEEDS_CLIPPING
        else count
    )


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _apply_flat_and_wrap(
    state: cython.pointer[PrimitiveState],
    vertex: cython.pointer[Vertex],
    first: cython.pointer[Vertex],
) -> cython.void:
    if state.flat:
        vertex.diffuse = first.diffuse
        vertex.specular ^= (vertex.specular ^ first.specular) & 0xFFFFFF  # fog is never flat
    coordinates, first_coordinates = (
        cython.cast(cython.p_float, vertex.coordinates),
        cython.cast(cython.p_float, first.coordinates),
    )
    for index in range(3 * table.RASTER_STAGES if state.wrap_flags else 0):
        # D3DWRAP interpolates the shorter way round the texture.
        if (
            state.wrap_flags >> index & 1
            and fabsf(coordinates[index] - first_coordinates[index]) > HALF
        ):
            coordinates[index] += 1 if coordinates[index] < first_coordinates[index] else -1


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _signed_area(
    a: cython.pointer[Vertex], b: cython.pointer[Vertex], c: cython.pointer[Vertex]
) -> cython.double:
    """Return twice the triangle's area, which is positive if it is clockwise on the screen."""
    x: cython.double = a.x
    y: cython.double = a.y
    return (b.x - x) * (c.y - y) - (c.x - x) * (b.y - y)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _survives_culling(state: cython.pointer[PrimitiveState], area: cython.double) -> cython.bint:
    if state.cull == table.D3DCULL_CCW:
        return area > 0
    return area < 0 if state.cull == table.D3DCULL_CW else True


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _emit_line_quad(
    state: cython.pointer[PrimitiveState],
    start: cython.pointer[Vertex],
    end: cython.pointer[Vertex],
    last_pixel: cython.bint,
) -> cython.void:
    """Draw a line as a parallelogram that covers one pixel for each step on the longer axis."""
    dx, dy = end.x - start.x, end.y - start.y
    steep: cython.bint = fabsf(dy) > fabsf(dx)
    length: cython.float = fabsf(dy if steep else dx)
    step_x: cython.float = HALF * dx / length if length else HALF
    step_y: cython.float = HALF * dy / length if length else 0
    quad: Vertex[4]
    for index in range(4):
        quad[index] = end[0] if index & 2 else start[0]
        direction: cython.int = 1 if index & 2 and last_pixel else -1
        offset: cython.float = HALF if index & 1 else -HALF
        quad[index].x += direction * step_x + (offset if steep else 0)
        quad[index].y += direction * step_y + (0 if steep else offset)
    _queue_triangle(
        state, cython.address(quad[0]), cython.address(quad[1]), cython.address(quad[2])
    )
    _queue_triangle(
        state, cython.address(quad[2]), cython.address(quad[1]), cython.address(quad[3])
    )


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _queue_triangle(
    state: cython.pointer[PrimitiveState],
    a: cython.pointer[Vertex],
    b: cython.pointer[Vertex],
    c: cython.pointer[Vertex],
) -> cython.void:
    vertices = next_triangle()
    vertices[0], vertices[1], vertices[2] = a[0], b[0], c[0]
    for index in range(3 if state.z_bias else 0):
        vertices[index].z = clamped(vertices[index].z - state.z_bias, 0, 1)
