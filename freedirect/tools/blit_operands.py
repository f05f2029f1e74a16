"""This module reads the surfaces and rectangles out of the arguments of Blt and BltFast.

Blt(dest, dest_rect, source, source_rect, flags, effects)
BltFast(dest, x, y, source, source_rect, flags)
"""

from cython import address as addr
from cython import cast, declare, inline, int, p_void, sizeof, void
from cython import pointer as ptr
from cython.cimports import c_api as c
from cython.cimports.c_api import (
    BOOL,
    DWORD,
    RECT,
    UINT_PTR,
    BlitOperands,
    InterfaceHandle,
    SurfaceState,
)
from cython.cimports.freedirect.pixels.rect import intersect_rects, is_empty
from cython.cimports.libc.string import memcpy, memset


def get_blit_operands(args: ptr[UINT_PTR], is_fast: BOOL) -> BlitOperands:
    blit = declare(BlitOperands)
    blit.dest, blit.source = _surface_state(args[0]), _surface_state(args[3 if is_fast else 2])
    blit.source_rect = _read_rect(blit.source, args[4 if is_fast else 3])
    blit.dest_rect = _read_rect(blit.dest, 0 if is_fast else args[1])
    if is_fast and blit.dest:
        x: int = min(args[1], 1 << 16)  # beyond any surface, but too small to overflow
        y: int = min(args[2], 1 << 16)
        right: int = x + blit.source_rect.right - blit.source_rect.left
        blit.dest_rect = _clip_to_surface(
            blit.dest, RECT(x, y, right, y + blit.source_rect.bottom - blit.source_rect.top)
        )
    return blit


@inline
def _surface_state(interface: UINT_PTR) -> ptr[SurfaceState]:
    """Return the surface behind an interface pointer, or null if it is no live surface."""
    handle = cast(ptr[InterfaceHandle], interface)
    return cast(ptr[SurfaceState], c.state_of(handle, c.STATE_SurfaceState))


def _read_rect(surface: ptr[SurfaceState], rect_address: UINT_PTR) -> RECT:
    if not surface:
        return RECT(0, 0, 0, 0)
    rect: RECT = RECT(0, 0, surface.image.plane.width, surface.image.plane.height)
    if rect_address:
        read_or_zero(addr(rect), rect_address, sizeof(RECT))
    return _clip_to_surface(surface, rect)


@inline
def _clip_to_surface(surface: ptr[SurfaceState], rect: RECT) -> RECT:
    rect = intersect_rects(rect, surface.bounds)
    return RECT(0, 0, 0, 0) if is_empty(rect) else rect


def read_or_zero(dest: p_void, source: UINT_PTR, size: DWORD) -> void:
    if c.can_access(source, size, False):
        memcpy(dest, cast(p_void, source), size)
    else:
        memset(dest, 0, size)
