"""This module clips lines and triangles to the depth range, the guard band and user planes.

The scissor test handles the viewport's edges, so few primitives need clipping.
"""

import cython
from cython.cimports import table as c
from cython.cimports.freedirect.raster.projection import (
    OUTSIDE_GUARD_BAND,
    PRETRANSFORMED,
    ClipVertex,
    ViewportBounds,
    clamp_rhw,
    clamped,
    guard_band_limit,
)
from cython.cimports.table import BYTE, DWORD, Vertex

# A clip point holds the attributes that are linear in homogeneous space. `original` points to the
# source vertex, and is null for a point that clipping created.
ClipPoint = cython.struct(
    position=cython.double[4],
    distances=cython.double[6],
    colours=cython.double[8],
    coordinates=cython.double[6],
    original=cython.pointer[Vertex],
)

# Planes 0 to 3 are the guard band's edges, and planes 4 to 11 match the bits of D3DCLIP.
EYE_PLANE = cython.declare(cython.const[cython.int], 12)

_points = cython.declare(ClipPoint[2 * 32])


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def clip(
    vertices: cython.pointer[cython.pointer[ClipVertex]],
    count: cython.int,
    view: cython.pointer[ViewportBounds],
    polygon: cython.pointer[Vertex],
) -> cython.int:
    """Clip a primitive into `polygon`, and return its vertex count: 0, 2 for a line, or more."""
    points: cython.pointer[ClipPoint] = _points
    spare: cython.pointer[ClipPoint] = cython.address(_points[MAX_POLYGON_VERTICES])
    outcode: DWORD = 0
    for index in range(count):
        _load_point(cython.address(points[index]), vertices[index])
        outcode |= vertices[index].outcode
    min_count: cython.int = count
    for plane in range(EYE_PLANE, -1, -1):
        if (
            outcode & OUTSIDE_GUARD_BAND
            if plane < 4 or plane == EYE_PLANE
            else outcode >> plane & 1
        ):
            count = _clip_to_plane(points, count, plane, spare, min_count > 2)
            points, spare = spare, points
        if count < min_count:
            return 0
    full_depth_range: ViewportBounds = ViewportBounds(0, 0, 0, 0, 0, 1)
    for index in range(count):
        _store_vertex(
            cython.address(polygon[index]),
            cython.address(points[index]),
            cython.address(full_depth_range) if outcode & PRETRANSFORMED else view,
        )
    return count


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _clip_to_plane(
    points: cython.pointer[ClipPoint],
    count: cython.int,
    plane: cython.int,
    out: cython.pointer[ClipPoint],
    closed: cython.bint,
) -> cython.int:
    out_count: cython.int = 0
    for index in range(count):
        if out_count > MAX_POLYGON_VERTICES - 2:
            return 0  # rounding errors have made the polygon non-convex
        start, end = cython.address(points[index]), cython.address(points[(index + 1) % count])
        start_distance, end_distance = (
            _distance_to_plane(start, plane),
            _distance_to_plane(end, plane),
        )
        if start_distance >= 0:
            out[out_count] = start[0]
            out_count += 1
        if (start_distance >= 0) != (end_distance >= 0) and (closed or index == 0):
            # Interpolate from the inside point, so that triangles that share an edge agree.
            if start_distance < 0:
                start, end, start_distance, end_distance = end, start, end_distance, start_distance
            _interpolate(
                cython.address(out[out_count]),
                start,
                end,
                start_distance / (start_distance - end_distance),
            )
            out_count += 1
    return out_count


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _distance_to_plane(point: cython.pointer[ClipPoint], plane: cython.int) -> cython.double:
    w = point.position[3]
    if plane < 4:
        return guard_band_limit() * w + (
            point.position[plane >> 1] if plane & 1 else -point.position[plane >> 1]
        )
    if plane < 6:
        return w - point.position[2] if plane & 1 else point.position[2]
    return w - 1e-12 if plane == EYE_PLANE else point.distances[plane - 6]


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _interpolate(
    point: cython.pointer[ClipPoint],
    start: cython.pointer[ClipPoint],
    end: cython.pointer[ClipPoint],
    fraction: cython.double,
) -> cython.void:
    out, start_values, end_values = (
        cython.cast(cython.p_double, point),
        cython.cast(cython.p_double, start),
        cython.cast(cython.p_double, end),
    )
    for index in range(4 + 6 + 8 + 6):
        out[index] = start_values[index] + fraction * (end_values[index] - start_values[index])
    point.original = cython.NULL


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _load_point(
    point: cython.pointer[ClipPoint], source: cython.pointer[ClipVertex]
) -> cython.void:
    vertex = cython.address(source.vertex)
    if source.outcode & PRETRANSFORMED:
        w: cython.double = 1.0 / vertex.rhw
        point.position[0], point.position[1] = vertex.x * w, vertex.y * w
        point.position[2], point.position[3] = source.position[2] * w, w
    else:
        for index in range(4):
            point.position[index] = source.position[index]
    for index in range(6):
        point.distances[index] = 0 if source.outcode & PRETRANSFORMED else source.distances[index]
        point.coordinates[index] = cython.cast(cython.p_float, vertex.coordinates)[index]
    for index in range(8):
        point.colours[index] = cython.cast(cython.pointer[BYTE], cython.address(vertex.diffuse))[
            index
        ]
    point.original = cython.NULL if source.outcode & OUTSIDE_GUARD_BAND else vertex


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _store_vertex(
    vertex: cython.pointer[Vertex],
    point: cython.pointer[ClipPoint],
    view: cython.pointer[ViewportBounds],
) -> cython.void:
    if point.original:
        vertex[0] = point.original[0]
        return
    rhw: cython.double = 1 / point.position[3]
    vertex.x = clamped(point.position[0] * rhw, -guard_band_limit(), guard_band_limit())
    vertex.y = clamped(point.position[1] * rhw, -guard_band_limit(), guard_band_limit())
    vertex.z = clamped(view.min_z + point.position[2] * rhw * view.z_range, 0, 1)
    vertex.rhw = clamp_rhw(rhw)
    for index in range(8):
        cython.cast(cython.pointer[BYTE], cython.address(vertex.diffuse))[index] = cython.cast(
            BYTE, point.colours[index] + 0.5
        )
    for index in range(3 * c.RASTER_STAGES):
        cython.cast(cython.p_float, vertex.coordinates)[index] = point.coordinates[index]
