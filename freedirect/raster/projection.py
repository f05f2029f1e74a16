"""This module projects a vertex to the screen, computes its outcode and clamps its values."""

import cython
from cython import address as addr
from cython import bint, cast, declare, float, inline, void
from cython import pointer as ptr
from cython.cimports import c_api as c
from cython.cimports.c_api import DWORD, Vertex
from cython.cimports.freedirect.raster.projection import (
    NOT_FINITE,
    OUTSIDE_GUARD_BAND,
    PRETRANSFORMED,
    ClipVertex,
    ViewportBounds,
    clamp_rhw,
    clamped,
    guard_band_limit,
)
from cython.cimports.libc.math import fabsf

# Sums of a few floats below this magnitude cannot overflow.
MAX_MAGNITUDE = declare(cython.const[float], 1e37)


def project(clip_vertex: ptr[ClipVertex], viewport: ptr[ViewportBounds], plane_mask: DWORD) -> void:
    """Project the homogeneous position. `plane_mask` has a bit per enabled user clip plane."""
    x = clip_vertex.position[0]
    y = clip_vertex.position[1]
    z = clip_vertex.position[2]
    w = clip_vertex.position[3]
    if not fabsf(x) + fabsf(y) + fabsf(z) + fabsf(w) < MAX_MAGNITUDE:
        clip_vertex.outcode = NOT_FINITE
        return
    vertex: ptr[Vertex] = addr(clip_vertex.vertex)
    outcode: DWORD = (z < 0) * c.D3DCLIP_FRONT | (z > w) * c.D3DCLIP_BACK
    if w > cast(float, 1e-12):
        rhw: float = 1 / w
        vertex.x, vertex.y, vertex.rhw = x * rhw, y * rhw, clamp_rhw(rhw)
        vertex.z = clamped(viewport.min_z + z * rhw * viewport.z_range, 0, 1)
        outcode |= _screen_outcode(vertex, viewport)
    else:
        outcode |= OUTSIDE_GUARD_BAND | _viewport_outcode(x, y, w, viewport)
    for index in range(6 if plane_mask else 0):
        if not plane_mask >> index & 1:
            clip_vertex.distances[index] = 0
        elif not fabsf(clip_vertex.distances[index]) < MAX_MAGNITUDE:
            outcode |= NOT_FINITE
        elif clip_vertex.distances[index] < 0:
            outcode |= c.D3DCLIP_GEN0 << index
    clip_vertex.outcode = outcode
    _clamp_texture_coordinates(vertex)


def accept_pretransformed(
    clip_vertex: ptr[ClipVertex], viewport: ptr[ViewportBounds], clips_depth: bint
) -> void:
    """Take a vertex that the game has projected. Its z and rhw may be garbage if unused."""
    vertex: ptr[Vertex] = addr(clip_vertex.vertex)
    outcode: DWORD = PRETRANSFORMED | _screen_outcode(vertex, viewport)
    if outcode & OUTSIDE_GUARD_BAND and not fabsf(vertex.x) + fabsf(vertex.y) < MAX_MAGNITUDE:
        outcode |= NOT_FINITE
    z = vertex.z
    vertex.z = clamped(z, 0, 1)
    clip_vertex.position[2] = vertex.z
    if clips_depth and z != vertex.z and fabsf(z) < MAX_MAGNITUDE:
        clip_vertex.position[2] = z
        outcode |= c.D3DCLIP_FRONT if z < 0 else c.D3DCLIP_BACK
    vertex.rhw = clamp_rhw(vertex.rhw) if 0 < vertex.rhw < MAX_MAGNITUDE else 1
    clip_vertex.outcode = outcode
    _clamp_texture_coordinates(vertex)


@inline
def _viewport_outcode(x: float, y: float, w: float, viewport: ptr[ViewportBounds]) -> DWORD:
    return (
        (x < viewport.left * w) * c.D3DCLIP_LEFT
        | (x > viewport.right * w) * c.D3DCLIP_RIGHT
        | (y < viewport.top * w) * c.D3DCLIP_TOP
        | (y > viewport.bottom * w) * c.D3DCLIP_BOTTOM
    )


@inline
def _screen_outcode(vertex: ptr[Vertex], viewport: ptr[ViewportBounds]) -> DWORD:
    in_guard_band: bint = (
        fabsf(vertex.x) <= guard_band_limit() and fabsf(vertex.y) <= guard_band_limit()
    )
    return _viewport_outcode(vertex.x, vertex.y, 1, viewport) | (
        0 if in_guard_band else OUTSIDE_GUARD_BAND
    )


@inline
def _clamp_texture_coordinates(vertex: ptr[Vertex]) -> void:
    """Clamp texture coordinates to half the rasterizer's limit, leaving room for D3DWRAP to add 1.

    They are compared as integers, which makes NaN and infinity the largest values.
    """
    limit: float = c.RASTER_MAX_TEXTURE_REPEAT // 2
    limit_bits: DWORD = cast(ptr[DWORD], addr(limit))[0]
    bits = cast(ptr[DWORD], vertex.coordinates)
    for index in range(3 * c.RASTER_STAGES):
        magnitude: DWORD = bits[index] & 0x7FFFFFFF
        if magnitude > limit_bits:
            bits[index] ^= magnitude ^ limit_bits  # keeps the sign
