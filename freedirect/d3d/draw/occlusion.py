"""This module tests a triangle's visibility without drawing it, for D3DRENDERSTATE_ZVISIBLE."""

from cython import NULL, bint, cast, declare, double, inline, int
from cython import address as addr
from cython import pointer as ptr
from cython.cimports import c_api as c
from cython.cimports.c_api import DWORD, RECT, DeviceState, SurfaceState, Vertex
from cython.cimports.freedirect.d3d.draw.picking import depth_at
from cython.cimports.freedirect.d3d.draw.scenes import depth_buffer_of, scissor_of
from cython.cimports.freedirect.d3d.state.device_state import target_of, viewport_of
from cython.cimports.freedirect.d3d.state.pipeline_state import valid_comparison
from cython.cimports.freedirect.d3d.vertex.processing import transforms_of
from cython.cimports.freedirect.ddraw.interop.render_target_sync import resolve_surface
from cython.cimports.freedirect.pixels.plane import load_pixel
from cython.cimports.freedirect.pixels.rect import intersect_rects
from cython.cimports.freedirect.raster.clipping import MAX_POLYGON_VERTICES, clip
from cython.cimports.freedirect.raster.projection import NOT_FINITE, ClipVertex

_polygon = declare(Vertex[MAX_POLYGON_VERTICES])


def is_visible(device: ptr[DeviceState], clip_vertices: ptr[ptr[ClipVertex]]) -> bint:
    """Return whether any pixel of the triangle is in the viewport and passes the depth test."""
    target = target_of(device)
    if (
        not target
        or (clip_vertices[0].outcode | clip_vertices[1].outcode | clip_vertices[2].outcode)
        & NOT_FINITE
    ):
        return False
    states: ptr[DWORD] = device.current.values.render_states
    count: int = clip(clip_vertices, 3, addr(transforms_of(device).viewport), _polygon)
    rect: RECT = intersect_rects(
        _polygon_bounds(count), scissor_of(device, viewport_of(device), target)
    )
    depth_buffer = depth_buffer_of(target) if states[c.D3DRENDERSTATE_ZENABLE] else NULL
    if depth_buffer:
        resolve_surface(depth_buffer)  # bring the renderer's drawing into the surface's memory
    for y in range(rect.top, rect.bottom):
        for x in range(rect.left, rect.right):
            z: double = depth_at(_polygon, count, states[c.D3DRENDERSTATE_CULLMODE], x, y)
            if z >= 0 and (
                not depth_buffer
                or _passes_depth_test(depth_buffer, states[c.D3DRENDERSTATE_ZFUNC], x, y, z)
            ):
                return True
    return False


@inline
def _polygon_bounds(count: int) -> RECT:
    """Return a rectangle around the first `count` vertices of the polygon."""
    rect: RECT = RECT(c.RASTER_GUARD_BAND, c.RASTER_GUARD_BAND, 0, 0)
    for index in range(count):
        x = cast(int, _polygon[index].x)
        y = cast(int, _polygon[index].y)
        rect.left, rect.right = min(rect.left, x), max(rect.right, x + 1)
        rect.top, rect.bottom = min(rect.top, y), max(rect.bottom, y + 1)
    return rect


@inline
def _passes_depth_test(
    depth_buffer: ptr[SurfaceState], comparison: DWORD, x: int, y: int, z: double
) -> bint:
    plane = addr(depth_buffer.image.plane)  # the pixels' address, pitch and size
    mask: DWORD = depth_buffer.render_target.depth_mask
    stored: DWORD = (
        load_pixel(
            plane.pixels + y * plane.pitch + x * plane.bytes_per_pixel, plane.bytes_per_pixel
        )
        & mask
    )
    incoming: DWORD = cast(DWORD, min(z, 1) * mask + 0.5)
    # A D3DCMP value minus 1 has one bit each for less, equal and greater.
    outcome: int = 1 if incoming < stored else 2 if incoming == stored else 4
    return (valid_comparison(comparison) - 1) & outcome
