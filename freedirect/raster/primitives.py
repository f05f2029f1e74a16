"""Turns primitives into a renderer's triangles. The first corner gives a flat colour."""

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
def point(style: cython.pointer[Style], corner: cython.pointer[Corner]) -> cython.void:
    if not corner.outside & (NEEDS_CLIPPING | SENSELESS):
        _stroke(style, cython.address(corner.vertex), cython.address(corner.vertex), True)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def line(
    style: cython.pointer[Style], start: cython.pointer[Corner], end: cython.pointer[Corner]
) -> cython.void:
    corners: cython.pointer[Corner][2] = [start, end]
    if _visible_part(style, corners, 2):
        _stroke(style, cython.address(_polygon[0]), cython.address(_polygon[1]), style.last_pixel)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def triangle(
    style: cython.pointer[Style],
    a: cython.pointer[Corner],
    b: cython.pointer[Corner],
    c: cython.pointer[Corner],
    edges: DWORD,
) -> cython.void:
    """`edges` has a bit for each that a wire frame shows."""
    awkward: DWORD = (a.outside | b.outside | c.outside) & (NEEDS_CLIPPING | SENSELESS)
    if not (awkward or style.flat or style.wraps) and style.fill == table.D3DFILL_SOLID:
        hidden: cython.bint = a.outside & b.outside & c.outside & CLIP_FLAGS
        if not hidden and _faces_us(
            style,
            _area(cython.address(a.vertex), cython.address(b.vertex), cython.address(c.vertex)),
        ):
            _emit(
                style, cython.address(a.vertex), cython.address(b.vertex), cython.address(c.vertex)
            )
        return
    corners: cython.pointer[Corner][3] = [a, b, c]
    count: cython.int = _visible_part(style, corners, 3)
    area: cython.double = 0
    for index in range(2, count):
        area += _area(
            _polygon, cython.address(_polygon[index - 1]), cython.address(_polygon[index])
        )
    for index in range(count if _faces_us(style, area) else 0):
        vertex = cython.address(_polygon[index])
        if style.fill == table.D3DFILL_POINT:
            _stroke(style, vertex, vertex, True)
        elif style.fill == table.D3DFILL_WIREFRAME:
            if awkward or edges >> index & 1:
                _stroke(style, vertex, cython.address(_polygon[(index + 1) % count]), False)
        elif index >= 2:
            _emit(style, _polygon, vertex - 1, vertex)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _visible_part(
    style: cython.pointer[Style], corners: cython.pointer[cython.pointer[Corner]], count: cython.int
) -> cython.int:
    """Leaves it in `_polygon`, and returns its length."""
    some: DWORD = 0
    every: DWORD = CLIP_FLAGS
    for index in range(count):
        some |= corners[index].outside
        every &= corners[index].outside
        _copies[index] = corners[index][0]
        corners[index] = cython.address(_copies[index])
        _follow_first(
            style, cython.address(_copies[index].vertex), cython.address(_copies[0].vertex)
        )
        _polygon[index] = _copies[index].vertex
    if every or some & SENSELESS:
        return 0
    return (
        clip(corners, count, cython.address(style.view), _polygon)
        if some & NEEDS_CLIPPING
        else count
    )


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _follow_first(
    style: cython.pointer[Style], vertex: cython.pointer[Vertex], first: cython.pointer[Vertex]
) -> cython.void:
    if style.flat:
        vertex.diffuse = first.diffuse
        vertex.specular ^= (vertex.specular ^ first.specular) & 0xFFFFFF  # fog is never flat
    own, firsts = (
        cython.cast(cython.p_float, vertex.coordinates),
        cython.cast(cython.p_float, first.coordinates),
    )
    for index in range(3 * table.RASTER_STAGES if style.wraps else 0):
        # The shorter way round.
        if style.wraps >> index & 1 and fabsf(own[index] - firsts[index]) > HALF:
            own[index] += 1 if own[index] < firsts[index] else -1


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _area(
    a: cython.pointer[Vertex], b: cython.pointer[Vertex], c: cython.pointer[Vertex]
) -> cython.double:
    """Positive if it is clockwise on the screen."""
    x: cython.double = a.x
    y: cython.double = a.y
    return (b.x - x) * (c.y - y) - (c.x - x) * (b.y - y)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _faces_us(style: cython.pointer[Style], area: cython.double) -> cython.bint:
    if style.cull == table.D3DCULL_CCW:
        return area > 0
    return area < 0 if style.cull == table.D3DCULL_CW else True


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _stroke(
    style: cython.pointer[Style],
    start: cython.pointer[Vertex],
    end: cython.pointer[Vertex],
    last_pixel: cython.bint,
) -> cython.void:
    """A parallelogram that covers one pixel for each step along the longer axis."""
    across, down = end.x - start.x, end.y - start.y
    steep: cython.bint = fabsf(down) > fabsf(across)
    length: cython.float = fabsf(down if steep else across)
    step_x: cython.float = HALF * across / length if length else HALF
    step_y: cython.float = HALF * down / length if length else 0
    sides: Vertex[4]
    for index in range(4):
        sides[index] = end[0] if index & 2 else start[0]
        onward: cython.int = 1 if index & 2 and last_pixel else -1
        aside: cython.float = HALF if index & 1 else -HALF
        sides[index].x += onward * step_x + (aside if steep else 0)
        sides[index].y += onward * step_y + (0 if steep else aside)
    _emit(style, cython.address(sides[0]), cython.address(sides[1]), cython.address(sides[2]))
    _emit(style, cython.address(sides[2]), cython.address(sides[1]), cython.address(sides[3]))


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _emit(
    style: cython.pointer[Style],
    a: cython.pointer[Vertex],
    b: cython.pointer[Vertex],
    c: cython.pointer[Vertex],
) -> cython.void:
    vertices = next_triangle()
    vertices[0], vertices[1], vertices[2] = a[0], b[0], c[0]
    for index in range(3 if style.bias else 0):
        vertices[index].z = clamped(vertices[index].z - style.bias, 0, 1)
