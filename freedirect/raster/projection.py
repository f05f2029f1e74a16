"""This module projects a vertex to the screen, computes its outcode and clamps its values."""

import cython
from cython.cimports import table as c
from cython.cimports.libc.math import fabsf
from cython.cimports.table import DWORD, Vertex

# Sums of a few floats below this magnitude cannot overflow.
MAX_MAGNITUDE = cython.declare(cython.const[cython.float], 1e37)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def project(
    clip_vertex: cython.pointer[ClipVertex], view: cython.pointer[ViewportBounds], planes: DWORD
) -> cython.void:
    """Project the homogeneous position. `planes` has a bit for each enabled user clip plane."""
    x, y, z, w = (
        clip_vertex.position[0],
        clip_vertex.position[1],
        clip_vertex.position[2],
        clip_vertex.position[3],
    )
    if not fabsf(x) + fabsf(y) + fabsf(z) + fabsf(w) < MAX_MAGNITUDE:
        clip_vertex.outcode = NOT_FINITE
        return
    vertex: cython.pointer[Vertex] = cython.address(clip_vertex.vertex)
    outcode: DWORD = (z < 0) * c.D3DCLIP_FRONT | (z > w) * c.D3DCLIP_BACK
    if w > cython.cast(cython.float, 1e-12):
        rhw: cython.float = 1 / w
        vertex.x, vertex.y, vertex.rhw = x * rhw, y * rhw, clamp_rhw(rhw)
        vertex.z = clamped(view.min_z + z * rhw * view.z_range, 0, 1)
        outcode |= _screen_outcode(vertex, view)
    else:
        outcode |= OUTSIDE_GUARD_BAND | _viewport_outcode(x, y, w, view)
    for index in range(6 if planes else 0):
        if not planes >> index & 1:
            clip_vertex.distances[index] = 0
        elif not fabsf(clip_vertex.distances[index]) < MAX_MAGNITUDE:
            outcode |= NOT_FINITE
        elif clip_vertex.distances[index] < 0:
            outcode |= c.D3DCLIP_GEN0 << index
    clip_vertex.outcode = outcode
    _clamp_texture_coordinates(vertex)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def accept_pretransformed(
    clip_vertex: cython.pointer[ClipVertex],
    view: cython.pointer[ViewportBounds],
    clips_depth: cython.bint,
) -> cython.void:
    """Take a vertex that the game has projected. Its z and rhw may be garbage if unused."""
    vertex: cython.pointer[Vertex] = cython.address(clip_vertex.vertex)
    outcode: DWORD = PRETRANSFORMED | _screen_outcode(vertex, view)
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


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _viewport_outcode(
    x: cython.float, y: cython.float, w: cython.float, view: cython.pointer[ViewportBounds]
) -> DWORD:
    return (
        (x < view.left * w) * c.D3DCLIP_LEFT
        | (x > view.right * w) * c.D3DCLIP_RIGHT
        | (y < view.top * w) * c.D3DCLIP_TOP
        | (y > view.bottom * w) * c.D3DCLIP_BOTTOM
    )


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _screen_outcode(vertex: cython.pointer[Vertex], view: cython.pointer[ViewportBounds]) -> DWORD:
    in_guard_band: cython.bint = (
        fabsf(vertex.x) <= guard_band_limit() and fabsf(vertex.y) <= guard_band_limit()
    )
    return _viewport_outcode(vertex.x, vertex.y, 1, view) | (
        0 if in_guard_band else OUTSIDE_GUARD_BAND
    )


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _clamp_texture_coordinates(vertex: cython.pointer[Vertex]) -> cython.void:
    """Clamp the texture coordinates to half their limit, since wrapping may still add 1.

    They are compared as integers, which makes NaN and infinity the largest values.
    """
    limit: cython.float = c.RASTER_MAX_TEXTURE_REPEAT // 2
    limit_bits: DWORD = cython.cast(cython.pointer[DWORD], cython.address(limit))[0]
    bits = cython.cast(cython.pointer[DWORD], vertex.coordinates)
    for index in range(3 * c.RASTER_STAGES):
        magnitude: DWORD = bits[index] & 0x7FFFFFFF
        if magnitude > limit_bits:
            bits[index] ^= magnitude ^ limit_bits
