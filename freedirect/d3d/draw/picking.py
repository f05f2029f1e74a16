"""This module finds the triangles of an execute buffer that cover a pixel, for Pick."""

from cython import address as addr
from cython import cast, declare, double, inline, int, p_void, sizeof, void
from cython import pointer as ptr
from cython.cimports import c_api as c
from cython.cimports.c_api import D3DPICKRECORD, D3DRECT, DWORD, HRESULT, DeviceState, Vertex
from cython.cimports.freedirect.d3d.byte_buffer import append_bytes
from cython.cimports.freedirect.d3d.draw.picking import qsort
from cython.cimports.freedirect.d3d.vertex.processing import transforms_of
from cython.cimports.freedirect.raster.clipping import MAX_POLYGON_VERTICES, clip
from cython.cimports.freedirect.raster.projection import NOT_FINITE, ClipVertex
from cython.cimports.libc.string import memcpy

_polygon = declare(Vertex[MAX_POLYGON_VERTICES])


def pick(
    device: ptr[DeviceState],
    pick_rect: ptr[D3DRECT],
    clip_vertices: ptr[ptr[ClipVertex]],
    offset: DWORD,
) -> void:
    """Record a hit if the triangle covers the pixel. `offset` locates it in the instructions."""
    if (
        clip_vertices[0].outcode | clip_vertices[1].outcode | clip_vertices[2].outcode
    ) & NOT_FINITE:
        return
    cull: DWORD = device.current.values.render_states[c.D3DRENDERSTATE_CULLMODE]
    count: int = clip(clip_vertices, 3, addr(transforms_of(device).viewport), _polygon)
    z: double = depth_at(_polygon, count, cull, pick_rect.x1, pick_rect.y1)
    if z >= 0:
        record: D3DPICKRECORD = D3DPICKRECORD(c.D3DOP_TRIANGLE, 0, offset, z)
        append_bytes(addr(device.pick_records), addr(record), sizeof(record))


def device_get_pick_records(
    self: ptr[DeviceState], count: ptr[DWORD], records: ptr[D3DPICKRECORD]
) -> HRESULT:
    """Write the records of the last Pick, nearest first."""
    if not count:
        return c.DDERR_INVALIDPARAMS
    hits: DWORD = self.pick_records.size // sizeof(D3DPICKRECORD)
    if records:
        qsort(self.pick_records.data, hits, sizeof(D3DPICKRECORD), cast(p_void, _compare_hits))
        hits = min(hits, count[0])
        memcpy(records, self.pick_records.data, hits * sizeof(D3DPICKRECORD))
    count[0] = hits
    return 0


def depth_at(polygon: ptr[Vertex], count: int, cull: DWORD, x: int, y: int) -> double:
    """Return a convex polygon's z at a pixel, or -1 if it is culled or does not cover the pixel."""
    for last in range(2, count):
        v0, v1, v2 = polygon, addr(polygon[last - 1]), addr(polygon[last])
        weight0 = _edge_function(v1, v2, x, y)
        weight1 = _edge_function(v2, v0, x, y)
        weight2 = _edge_function(v0, v1, x, y)
        area = weight0 + weight1 + weight2
        if not area or cull == (c.D3DCULL_CW if area > 0 else c.D3DCULL_CCW):
            continue
        if weight0 * area >= 0 and weight1 * area >= 0 and weight2 * area >= 0:
            return (weight0 * v0.z + weight1 * v1.z + weight2 * v2.z) / area
    return -1


def _compare_hits(first: ptr[D3DPICKRECORD], second: ptr[D3DPICKRECORD]) -> int:
    if first.dvZ != second.dvZ:
        return -1 if first.dvZ < second.dvZ else 1
    return first.dwOffset - second.dwOffset


@inline
def _edge_function(start: ptr[Vertex], end: ptr[Vertex], x: int, y: int) -> double:
    left: double = start.x
    top: double = start.y
    return (end.x - left) * (y - top) - (x - left) * (end.y - top)
