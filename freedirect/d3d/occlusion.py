"""Tests whether a triangle would be visible, without drawing it (D3DRENDERSTATE_ZVISIBLE)."""

import cython
from cython.cimports import table as c
from cython.cimports.freedirect.d3d.picking import depth_at
from cython.cimports.freedirect.d3d.recipes import one_of
from cython.cimports.freedirect.d3d.scenes import depth_of, scissor_of
from cython.cimports.freedirect.d3d.states import target_of, viewport_of
from cython.cimports.freedirect.d3d.vertices import space_of
from cython.cimports.freedirect.ddraw.lending import take_back
from cython.cimports.freedirect.pixels.plane import load
from cython.cimports.freedirect.pixels.rect import common
from cython.cimports.freedirect.raster.clipping import MOST_CORNERS, clip
from cython.cimports.freedirect.raster.corners import SENSELESS, Corner
from cython.cimports.table import DWORD, RECT, DeviceState, SurfaceState, Vertex

_polygon = cython.declare(Vertex[MOST_CORNERS])


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def is_visible(
    device: cython.pointer[DeviceState], corners: cython.pointer[cython.pointer[Corner]]
) -> cython.bint:
    """Return whether any pixel of the triangle is in the viewport and passes the depth test."""
    target = target_of(device)
    if not target or (corners[0].outside | corners[1].outside | corners[2].outside) & SENSELESS:
        return False
    render: cython.pointer[DWORD] = device.now.words.render
    count: cython.int = clip(corners, 3, cython.address(space_of(device).view), _polygon)
    area: RECT = common(_bounds(count), scissor_of(device, viewport_of(device), target))
    depth = depth_of(target) if render[c.D3DRENDERSTATE_ZENABLE] else cython.NULL
    if depth:
        take_back(depth)
    for y in range(area.top, area.bottom):
        for x in range(area.left, area.right):
            z: cython.double = depth_at(_polygon, count, render[c.D3DRENDERSTATE_CULLMODE], x, y)
            if z >= 0 and (not depth or _passes(depth, render[c.D3DRENDERSTATE_ZFUNC], x, y, z)):
                return True
    return False


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _bounds(count: cython.int) -> RECT:
    """Return a rectangle around the first `count` vertices of the polygon."""
    area: RECT = RECT(c.RASTER_GUARD, c.RASTER_GUARD, 0, 0)
    for index in range(count):
        x = cython.cast(cython.int, _polygon[index].x)
        y = cython.cast(cython.int, _polygon[index].y)
        area.left, area.right = min(area.left, x), max(area.right, x + 1)
        area.top, area.bottom = min(area.top, y), max(area.bottom, y + 1)
    return area


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _passes(
    depth: cython.pointer[SurfaceState], test: DWORD, x: cython.int, y: cython.int, z: cython.double
) -> cython.bint:
    plane = cython.address(depth.image.plane)
    mask: DWORD = depth.sheet.depth_mask
    stored: DWORD = load(plane.pixels + y * plane.pitch + x * plane.depth, plane.depth) & mask
    own: DWORD = cython.cast(DWORD, min(z, 1) * mask + 0.5)
    # A D3DCMP value minus 1 has one bit each for less, equal and greater.
    outcome: cython.int = 1 if own < stored else 2 if own == stored else 4
    return (one_of(test, c.D3DCMP_ALWAYS, c.D3DCMP_ALWAYS) - 1) & outcome
