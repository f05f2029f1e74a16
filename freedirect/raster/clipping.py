"""This module clips lines and triangles to the depth range, the guard band and user planes.

The scissor test handles the viewport's edges, so few primitives need clipping.
"""

import cython
from cython import NULL, bint, cast, declare, double, inline, int, p_double, p_float, void
from cython import address as addr
from cython import pointer as ptr
from cython.cimports import c_api as c
from cython.cimports.c_api import BYTE, DWORD, Vertex
from cython.cimports.freedirect.raster.clipping import MAX_POLYGON_VERTICES, ClipPoint
from cython.cimports.freedirect.raster.projection import (
    OUTSIDE_GUARD_BAND,
    PRETRANSFORMED,
    ClipVertex,
    ViewportBounds,
    clamp_rhw,
    clamped,
    guard_band_limit,
)

# Planes 0 to 3 are the guard band's edges, and planes 4 to 11 match the bits of D3DCLIP: front,
# back and six user planes. The eye plane keeps w above 0.
EYE_PLANE = declare(cython.const[int], 12)

_points = declare(ClipPoint[2 * 32])


def clip(
    vertices: ptr[ptr[ClipVertex]], count: int, viewport: ptr[ViewportBounds], polygon: ptr[Vertex]
) -> int:
    """Clip a primitive into `polygon`, and return its vertex count: 0, 2 for a line, or more."""
    points: ptr[ClipPoint] = _points
    spare: ptr[ClipPoint] = addr(_points[MAX_POLYGON_VERTICES])
    outcode: DWORD = 0
    for index in range(count):
        _load_point(addr(points[index]), vertices[index])
        outcode |= vertices[index].outcode
    min_count: int = count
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
            addr(polygon[index]),
            addr(points[index]),
            addr(full_depth_range) if outcode & PRETRANSFORMED else viewport,
        )
    return count


def _clip_to_plane(
    points: ptr[ClipPoint], count: int, plane: int, out: ptr[ClipPoint], is_polygon: bint
) -> int:
    out_count: int = 0
    for index in range(count):
        if out_count > MAX_POLYGON_VERTICES - 2:
            return 0  # rounding errors have made the polygon non-convex
        start, end = addr(points[index]), addr(points[(index + 1) % count])
        start_distance = _distance_to_plane(start, plane)
        end_distance = _distance_to_plane(end, plane)
        if start_distance >= 0:
            out[out_count] = start[0]
            out_count += 1
        if (start_distance >= 0) != (end_distance >= 0) and (is_polygon or index == 0):
            # Interpolate from the inside point, so that triangles that share an edge agree.
            if start_distance < 0:
                start, end, start_distance, end_distance = end, start, end_distance, start_distance
            _interpolate(
                addr(out[out_count]), start, end, start_distance / (start_distance - end_distance)
            )
            out_count += 1
    return out_count


@inline
def _distance_to_plane(point: ptr[ClipPoint], plane: int) -> double:
    w = point.position[3]
    if plane < 4:
        return guard_band_limit() * w + (
            point.position[plane >> 1] if plane & 1 else -point.position[plane >> 1]
        )
    if plane < 6:
        return w - point.position[2] if plane & 1 else point.position[2]
    return w - 1e-12 if plane == EYE_PLANE else point.distances[plane - 6]


@inline
def _interpolate(
    point: ptr[ClipPoint], start: ptr[ClipPoint], end: ptr[ClipPoint], fraction: double
) -> void:
    out = cast(p_double, point)
    start_values = cast(p_double, start)
    end_values = cast(p_double, end)
    for index in range(4 + 6 + 8 + 6):  # all the doubles of a ClipPoint
        out[index] = start_values[index] + fraction * (end_values[index] - start_values[index])
    point.projected = NULL


@inline
def _load_point(point: ptr[ClipPoint], source: ptr[ClipVertex]) -> void:
    vertex = addr(source.vertex)
    if source.outcode & PRETRANSFORMED:
        w: double = 1.0 / vertex.rhw
        point.position[0], point.position[1] = vertex.x * w, vertex.y * w
        point.position[2], point.position[3] = source.position[2] * w, w
    else:
        for index in range(4):
            point.position[index] = source.position[index]
    for index in range(6):
        point.distances[index] = 0 if source.outcode & PRETRANSFORMED else source.distances[index]
        point.coordinates[index] = cast(p_float, vertex.coordinates)[index]
    for index in range(8):
        point.colours[index] = cast(ptr[BYTE], addr(vertex.diffuse))[index]
    point.projected = NULL if source.outcode & OUTSIDE_GUARD_BAND else vertex


@inline
def _store_vertex(
    vertex: ptr[Vertex], point: ptr[ClipPoint], viewport: ptr[ViewportBounds]
) -> void:
    if point.projected:
        vertex[0] = point.projected[0]
        return
    rhw: double = 1 / point.position[3]
    vertex.x = clamped(point.position[0] * rhw, -guard_band_limit(), guard_band_limit())
    vertex.y = clamped(point.position[1] * rhw, -guard_band_limit(), guard_band_limit())
    vertex.z = clamped(viewport.min_z + point.position[2] * rhw * viewport.z_range, 0, 1)
    vertex.rhw = clamp_rhw(rhw)
    for index in range(8):
        cast(ptr[BYTE], addr(vertex.diffuse))[index] = cast(BYTE, point.colours[index] + 0.5)
    for index in range(3 * c.RASTER_STAGES):
        cast(p_float, vertex.coordinates)[index] = point.coordinates[index]
