"""This module redirects GDI paths, which are built in the game's DC and copied when drawn."""

from cython import NULL, bint, cast, int, sizeof
from cython import pointer as ptr
from cython.cimports import c_api as c
from cython.cimports.c_api import BOOL, BYTE, HANDLE, POINT, GdiCall
from cython.cimports.freedirect.desktop.gdi.redirection import scale_dc
from cython.cimports.libc.stdlib import free, malloc


def hook_begin_path(dc: HANDLE) -> BOOL:
    c.gdi_state.path_dc = dc
    return c.BeginPath(dc)


def hook_end_path(dc: HANDLE) -> BOOL:
    c.gdi_state.path_dc = 0
    return c.EndPath(dc)


def hook_abort_path(dc: HANDLE) -> BOOL:
    c.gdi_state.path_dc = 0
    return c.AbortPath(dc)


def draw_path_filled(call: ptr[GdiCall]) -> int:
    return _copy_path(call) and c.FillPath(call.dc)


def draw_path_outline(call: ptr[GdiCall]) -> int:
    return _copy_path(call) and c.StrokePath(call.dc)


def draw_path_filled_and_outlined(call: ptr[GdiCall]) -> int:
    return _copy_path(call) and c.StrokeAndFillPath(call.dc)


def _copy_path(call: ptr[GdiCall]) -> bint:
    """Copy the path from the game's DC to the DC to which the call is redirected."""
    if call.is_scaled:  # GetPath would undo the transform
        c.RestoreDC(call.dc, -1)
    count: int = max(c.GetPath(call.original_dc, NULL, NULL, 0), 0)
    points = cast(ptr[POINT], malloc(count * (sizeof(POINT) + 1)))
    point_types = cast(ptr[BYTE], points + count)
    is_read: bint = points != NULL and c.GetPath(call.original_dc, points, point_types, count) > 0
    if call.is_scaled:
        scale_dc(call.dc, c.WindowFromDC(call.dc))
    is_copied: bint = (
        is_read
        and c.BeginPath(call.dc)
        and c.PolyDraw(call.dc, points, point_types, count)
        and c.EndPath(call.dc)
    )
    free(points)
    return is_copied
