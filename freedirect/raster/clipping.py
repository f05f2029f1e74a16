"""Cuts a line or a triangle at the depth range, the guard band and the game's own planes.

The viewport's sides are left to the scissor, so few primitives come here.
"""

import cython
from cython.cimports import table as c
from cython.cimports.freedirect.raster.corners import (
    FAR_OFF,
    ON_SCREEN,
    Corner,
    View,
    clamped,
    guard,
    sensible_rhw,
)
from cython.cimports.table import BYTE, DWORD, Vertex

# All of a corner that is linear in homogeneous space, and its vertex unless clipping made it.
Point = cython.struct(
    place=cython.double[4],
    distances=cython.double[6],
    colours=cython.double[8],
    coordinates=cython.double[6],
    original=cython.pointer[Vertex],
)

# Planes 4 to 11 are the bits of D3DCLIP; the guard band takes the sides' places.
BEHIND = cython.declare(cython.const[cython.int], 12)

_points = cython.declare(Point[2 * 32])


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def clip(
    corners: cython.pointer[cython.pointer[Corner]],
    count: cython.int,
    view: cython.pointer[View],
    polygon: cython.pointer[Vertex],
) -> cython.int:
    """Returns how many vertices the polygon has: none, 2 for a line, or 3 and more."""
    points: cython.pointer[Point] = _points
    spare: cython.pointer[Point] = cython.address(_points[MOST_CORNERS])
    outside: DWORD = 0
    for index in range(count):
        _read(cython.address(points[index]), corners[index])
        outside |= corners[index].outside
    least: cython.int = count
    for plane in range(BEHIND, -1, -1):
        if outside & FAR_OFF if plane < 4 or plane == BEHIND else outside >> plane & 1:
            count = _cut(points, count, plane, spare, least > 2)
            points, spare = spare, points
        if count < least:
            return 0
    whole_depth: View = View(0, 0, 0, 0, 0, 1)
    for index in range(count):
        _write(
            cython.address(polygon[index]),
            cython.address(points[index]),
            cython.address(whole_depth) if outside & ON_SCREEN else view,
        )
    return count


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _cut(
    points: cython.pointer[Point],
    count: cython.int,
    plane: cython.int,
    kept: cython.pointer[Point],
    closed: cython.bint,
) -> cython.int:
    size: cython.int = 0
    for index in range(count):
        if size > MOST_CORNERS - 2:
            return 0  # rounding has made a zigzag of it
        one, other = cython.address(points[index]), cython.address(points[(index + 1) % count])
        here, there = _distance(one, plane), _distance(other, plane)
        if here >= 0:
            kept[size] = one[0]
            size += 1
        if (here >= 0) != (there >= 0) and (closed or index == 0):
            # Always from the inside out, so that neighbours get the same point on a shared edge.
            if here < 0:
                one, other, here, there = other, one, there, here
            _between(cython.address(kept[size]), one, other, here / (here - there))
            size += 1
    return size


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _distance(point: cython.pointer[Point], plane: cython.int) -> cython.double:
    w = point.place[3]
    if plane < 4:
        return guard() * w + (point.place[plane >> 1] if plane & 1 else -point.place[plane >> 1])
    if plane < 6:
        return w - point.place[2] if plane & 1 else point.place[2]
    return w - 1e-12 if plane == BEHIND else point.distances[plane - 6]


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _between(
    point: cython.pointer[Point],
    one: cython.pointer[Point],
    other: cython.pointer[Point],
    share: cython.double,
) -> cython.void:
    made, start, end = (
        cython.cast(cython.p_double, point),
        cython.cast(cython.p_double, one),
        cython.cast(cython.p_double, other),
    )
    for index in range(4 + 6 + 8 + 6):
        made[index] = start[index] + share * (end[index] - start[index])
    point.original = cython.NULL


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _read(point: cython.pointer[Point], corner: cython.pointer[Corner]) -> cython.void:
    vertex = cython.address(corner.vertex)
    if corner.outside & ON_SCREEN:
        w: cython.double = 1.0 / vertex.rhw
        point.place[0], point.place[1] = vertex.x * w, vertex.y * w
        point.place[2], point.place[3] = corner.place[2] * w, w
    else:
        for index in range(4):
            point.place[index] = corner.place[index]
    for index in range(6):
        point.distances[index] = 0 if corner.outside & ON_SCREEN else corner.distances[index]
        point.coordinates[index] = cython.cast(cython.p_float, vertex.coordinates)[index]
    for index in range(8):
        point.colours[index] = cython.cast(cython.pointer[BYTE], cython.address(vertex.diffuse))[
            index
        ]
    point.original = cython.NULL if corner.outside & FAR_OFF else vertex


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _write(
    vertex: cython.pointer[Vertex], point: cython.pointer[Point], view: cython.pointer[View]
) -> cython.void:
    if point.original:
        vertex[0] = point.original[0]
        return
    rhw: cython.double = 1 / point.place[3]
    vertex.x = clamped(point.place[0] * rhw, -guard(), guard())
    vertex.y = clamped(point.place[1] * rhw, -guard(), guard())
    vertex.z = clamped(view.near + point.place[2] * rhw * view.depth, 0, 1)
    vertex.rhw = sensible_rhw(rhw)
    for index in range(8):
        cython.cast(cython.pointer[BYTE], cython.address(vertex.diffuse))[index] = cython.cast(
            BYTE, point.colours[index] + 0.5
        )
    for index in range(3 * c.RASTER_STAGES):
        cython.cast(cython.p_float, vertex.coordinates)[index] = point.coordinates[index]
