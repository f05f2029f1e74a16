"""This module finds the triangles of an execute buffer that cover a pixel, for Pick."""

import cython
from cython.cimports import table as c
from cython.cimports.freedirect.d3d.byte_buffer import append_bytes
from cython.cimports.freedirect.d3d.vertex.processing import transforms_of
from cython.cimports.freedirect.raster.clipping import MAX_POLYGON_VERTICES, clip
from cython.cimports.freedirect.raster.projection import NOT_FINITE, ClipVertex
from cython.cimports.table import D3DPICKRECORD, D3DRECT, DWORD, DeviceState, Vertex

_polygon = cython.declare(Vertex[MAX_POLYGON_VERTICES])


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def pick(
    device: cython.pointer[DeviceState],
    pick_rect: cython.pointer[D3DRECT],
    clip_vertices: cython.pointer[cython.pointer[ClipVertex]],
    offset: DWORD,
) -> cython.void:
    if (
        clip_vertices[0].outcode | clip_vertices[1].outcode | clip_vertices[2].outcode
    ) & NOT_FINITE:
        return
    cull: DWORD = device.current.values.render[c.D3DRENDERSTATE_CULLMODE]
    count: cython.int = clip(clip_vertices, 3, cython.address(transforms_of(device).view), _polygon)
    z: cython.double = depth_at(_polygon, count, cull, pick_rect.x1, pick_rect.y1)
    if z >= 0:
        record: D3DPICKRECORD = D3DPICKRECORD(c.D3DOP_TRIANGLE, 0, offset, z)
        append_bytes(
            cython.address(device.pick_records), cython.address(record), cython.sizeof(record)
        )


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def depth_at(
    polygon: cython.pointer[Vertex], count: cython.int, cull: DWORD, x: cython.int, y: cython.int
) -> cython.double:
    """Return a convex polygon's z at a pixel, or -1 if it is culled or does not cover the pixel."""
    for last in range(2, count):
        a, b, d = polygon, cython.address(polygon[last - 1]), cython.address(polygon[last])
        weight_a, weight_b, weight_d = (
            _edge_function(b, d, x, y),
            _edge_function(d, a, x, y),
            _edge_function(a, b, x, y),
        )
        area = weight_a + weight_b + weight_d
        if not area or cull == (c.D3DCULL_CW if area > 0 else c.D3DCULL_CCW):
            continue
        if weight_a * area >= 0 and weight_b * area >= 0 and weight_d * area >= 0:
            return (weight_a * a.z + weight_b * b.z + weight_d * d.z) / area
    return -1


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _edge_function(
    start: cython.pointer[Vertex], end: cython.pointer[Vertex], x: cython.int, y: cython.int
) -> cython.double:
    left: cython.double = start.x
    top: cython.double = start.y
    return (end.x - left) * (y - top) - (x - left) * (end.y - top)
