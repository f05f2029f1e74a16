"""Finds the triangles of an execute buffer that cover a pixel."""

import cython
from cython.cimports import table as c
from cython.cimports.freedirect.d3d.heap import heap_append
from cython.cimports.freedirect.d3d.vertices import space_of
from cython.cimports.freedirect.raster.clipping import MOST_CORNERS, clip
from cython.cimports.freedirect.raster.corners import SENSELESS, Corner
from cython.cimports.table import D3DPICKRECORD, D3DRECT, DWORD, DeviceState, Vertex

_polygon = cython.declare(Vertex[MOST_CORNERS])


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def pick(
    device: cython.pointer[DeviceState],
    place: cython.pointer[D3DRECT],
    corners: cython.pointer[cython.pointer[Corner]],
    offset: DWORD,
) -> cython.void:
    if (corners[0].outside | corners[1].outside | corners[2].outside) & SENSELESS:
        return
    cull: DWORD = device.now.words.render[c.D3DRENDERSTATE_CULLMODE]
    count: cython.int = clip(corners, 3, cython.address(space_of(device).view), _polygon)
    z: cython.double = depth_at(_polygon, count, cull, place.x1, place.y1)
    if z >= 0:
        record: D3DPICKRECORD = D3DPICKRECORD(c.D3DOP_TRIANGLE, 0, offset, z)
        heap_append(cython.address(device.picks), cython.address(record), cython.sizeof(record))


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def depth_at(
    polygon: cython.pointer[Vertex], count: cython.int, cull: DWORD, x: cython.int, y: cython.int
) -> cython.double:
    """Return a convex polygon's z at a pixel, or -1 if it is culled or does not cover the pixel."""
    for last in range(2, count):
        a, b, d = polygon, cython.address(polygon[last - 1]), cython.address(polygon[last])
        of_a, of_b, of_d = _side(b, d, x, y), _side(d, a, x, y), _side(a, b, x, y)
        area = of_a + of_b + of_d
        if not area or cull == (c.D3DCULL_CW if area > 0 else c.D3DCULL_CCW):
            continue
        if of_a * area >= 0 and of_b * area >= 0 and of_d * area >= 0:
            return (of_a * a.z + of_b * b.z + of_d * d.z) / area
    return -1


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _side(
    start: cython.pointer[Vertex], end: cython.pointer[Vertex], x: cython.int, y: cython.int
) -> cython.double:
    left: cython.double = start.x
    top: cython.double = start.y
    return (end.x - left) * (y - top) - (x - left) * (end.y - top)
