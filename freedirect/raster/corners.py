"""Puts a corner on the screen, notes what it lies outside of, and makes its numbers safe."""

import cython
from cython.cimports import table as c
from cython.cimports.libc.math import fabsf
from cython.cimports.table import DWORD, Vertex

# Sums of numbers below this cannot overflow.
HUGE = cython.declare(cython.const[cython.float], 1e37)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def project(
    corner: cython.pointer[Corner], view: cython.pointer[View], planes: DWORD
) -> cython.void:
    """From its `place`. `planes` has a bit for each of its `distances` that counts."""
    x, y, z, w = corner.place[0], corner.place[1], corner.place[2], corner.place[3]
    if not fabsf(x) + fabsf(y) + fabsf(z) + fabsf(w) < HUGE:
        corner.outside = SENSELESS
        return
    vertex: cython.pointer[Vertex] = cython.address(corner.vertex)
    outside: DWORD = (z < 0) * c.D3DCLIP_FRONT | (z > w) * c.D3DCLIP_BACK
    if w > cython.cast(cython.float, 1e-12):
        rhw: cython.float = 1 / w
        vertex.x, vertex.y, vertex.rhw = x * rhw, y * rhw, sensible_rhw(rhw)
        vertex.z = clamped(view.near + z * rhw * view.depth, 0, 1)
        outside |= _beside(vertex, view)
    else:
        outside |= FAR_OFF | _sides(x, y, w, view)
    for index in range(6 if planes else 0):
        if not planes >> index & 1:
            corner.distances[index] = 0
        elif not fabsf(corner.distances[index]) < HUGE:
            outside |= SENSELESS
        elif corner.distances[index] < 0:
            outside |= c.D3DCLIP_GEN0 << index
    corner.outside = outside
    _limit_coordinates(vertex)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def accept(
    corner: cython.pointer[Corner], view: cython.pointer[View], clips_depth: cython.bint
) -> cython.void:
    """One that the game has projected. It may have left z and rhw unset, if it needs neither."""
    vertex: cython.pointer[Vertex] = cython.address(corner.vertex)
    outside: DWORD = ON_SCREEN | _beside(vertex, view)
    if outside & FAR_OFF and not fabsf(vertex.x) + fabsf(vertex.y) < HUGE:
        outside |= SENSELESS
    z = vertex.z
    vertex.z = clamped(z, 0, 1)
    corner.place[2] = vertex.z
    if clips_depth and z != vertex.z and fabsf(z) < HUGE:
        corner.place[2] = z
        outside |= c.D3DCLIP_FRONT if z < 0 else c.D3DCLIP_BACK
    vertex.rhw = sensible_rhw(vertex.rhw) if 0 < vertex.rhw < HUGE else 1
    corner.outside = outside
    _limit_coordinates(vertex)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _sides(x: cython.float, y: cython.float, w: cython.float, view: cython.pointer[View]) -> DWORD:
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
def _beside(vertex: cython.pointer[Vertex], view: cython.pointer[View]) -> DWORD:
    near: cython.bint = fabsf(vertex.x) <= guard() and fabsf(vertex.y) <= guard()
    return _sides(vertex.x, vertex.y, 1, view) | (0 if near else FAR_OFF)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _limit_coordinates(vertex: cython.pointer[Vertex]) -> cython.void:
    """By their bits, among which NaN and infinity are the largest. Wrapping may yet add one."""
    limit: cython.float = c.RASTER_REPEATS // 2
    most: DWORD = cython.cast(cython.pointer[DWORD], cython.address(limit))[0]
    bits = cython.cast(cython.pointer[DWORD], vertex.coordinates)
    for index in range(3 * c.RASTER_STAGES):
        size: DWORD = bits[index] & 0x7FFFFFFF
        if size > most:
            bits[index] ^= size ^ most
