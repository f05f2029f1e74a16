"""This module turns points, lines and triangles into the triangles that a renderer draws.

With flat shading, a primitive takes the colour of its first vertex.
"""

import cython
from cython.cimports import table
from cython.cimports.freedirect.raster.batch import next_triangle
from cython.cimports.freedirect.raster.clipping import MOST_CORNERS, clip
from cython.cimports.freedirect.raster.corners import (
    CLIP_FLAGS,
    HALF,
    NEEDS_CLIPPING,
    SENSELESS,
    Corner,
    clamped,
)
from cython.cimports.libc.math import fabsf
from cython.cimports.table import DWORD, Vertex

_copies = cython.declare(Corner[3])
_polygon = cython.declare(Vertex[MOST_CORNERS])


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def point(state: cython.pointer[Style], clip_vertex: cython.pointer[Corner]) -> cython.void:
    if not clip_vertex.outside & (NEEDS_CLIPPING | SENSELESS):
        _emit_line_quad(
            state, cython.address(clip_vertex.vertex), cython.address(clip_vertex.vertex), True
        )


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def line(
    state: cython.pointer[Style], start: cython.pointer[Corner], end: cython.pointer[Corner]
) -> cython.void:
    vertices: cython.pointer[Corner][2] = [start, end]
    if _clip_to_polygon(state, vertices, 2):
        _emit_line_quad(
            state, cython.address(_polygon[0]), cython.address(_polygon[1]), state.last_pixel
        )


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def triangle(
    state: cython.pointer[Style],
    a: cython.pointer[Corner],
    b: cython.pointer[Corner],
    c: cython.pointer[Corner],
    edge_flags: DWORD,
) -> cython.void:
    """Clip, cull and queue a triangle. `edge_flags` has a bit for each wireframe edge to draw."""
    needs_clipping: DWORD = (a.outside | b.outside | c.outside) & (NEEDS_CLIPPING | SENSELESS)
    if not (needs_clipping or state.flat or state.wraps) and state.fill == table.D3DFILL_SOLID:
        hidden: cython.bint = a.outside & b.outside & c.outside & CLIP_FLAGS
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
    vertices: cython.pointer[Corner][3] = [a, b, c]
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
    state: cython.pointer[Style],
    vertices: cython.pointer[cython.pointer[Corner]],
    count: cython.int,
) -> cython.int:
    """Put the visible part of a primitive in `_polygon`, and return its vertex count."""
    any_outcode: DWORD = 0
    common_outcode: DWORD = CLIP_FLAGS
    for index in range(count):
        any_outcode |= vertices[index].outside
        common_outcode &= vertices[index].outside
        _copies[index] = vertices[index][0]
        vertices[index] = cython.address(_copies[index])
        _apply_flat_and_wrap(
            state, cython.address(_copies[index].vertex), cython.address(_copies[0].vertex)
        )
        _polygon[index] = _copies[index].vertex
    if common_outcode or any_outcode & SENSELESS:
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
    state: cython.pointer[Style], vertex: cython.pointer[Vertex], first: cython.pointer[Vertex]
) -> cython.void:
    if state.flat:
        vertex.diffuse = first.diffuse
        vertex.specular ^= (vertex.specular ^ first.specular) & 0xFFFFFF  # fog is never flat
    coordinates, first_coordinates = (
        cython.cast(cython.p_float, vertex.coordinates),
        cython.cast(cython.p_float, first.coordinates),
    )
    for index in range(3 * table.RASTER_STAGES if state.wraps else 0):
        # D3DWRAP interpolates the shorter way round the texture.
        if state.wraps >> index & 1 and fabsf(coordinates[index] - first_coordinates[index]) > HALF:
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
def _survives_culling(state: cython.pointer[Style], area: cython.double) -> cython.bint:
    if state.cull == table.D3DCULL_CCW:
        return area > 0
    return area < 0 if state.cull == table.D3DCULL_CW else True


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _emit_line_quad(
    state: cython.pointer[Style],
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
    state: cython.pointer[Style],
    a: cython.pointer[Vertex],
    b: cython.pointer[Vertex],
    c: cython.pointer[Vertex],
) -> cython.void:
    vertices = next_triangle()
    vertices[0], vertices[1], vertices[2] = a[0], b[0], c[0]
    for index in range(3 if state.bias else 0):
        vertices[index].z = clamped(vertices[index].z - state.bias, 0, 1)
