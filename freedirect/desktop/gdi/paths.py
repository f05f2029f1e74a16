"""This module redirects GDI paths, which are built in the game's DC and copied when drawn."""

import cython
from cython.cimports import table as c
from cython.cimports.freedirect.desktop.gdi.redirection import scale_dc
from cython.cimports.libc.stdlib import free, malloc
from cython.cimports.table import BOOL, BYTE, HANDLE, POINT, GdiCall


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def hook_begin_path(dc: HANDLE) -> BOOL:
    c.gdi_state.path_dc = dc
    return c.BeginPath(dc)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def hook_end_path(dc: HANDLE) -> BOOL:
    c.gdi_state.path_dc = 0
    return c.EndPath(dc)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def hook_abort_path(dc: HANDLE) -> BOOL:
    c.gdi_state.path_dc = 0
    return c.AbortPath(dc)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def draw_path_filled(call: cython.pointer[GdiCall]) -> cython.int:
    return _copy_path(call) and c.FillPath(call.dc)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def draw_path_outline(call: cython.pointer[GdiCall]) -> cython.int:
    return _copy_path(call) and c.StrokePath(call.dc)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def draw_path_filled_and_outlined(call: cython.pointer[GdiCall]) -> cython.int:
    return _copy_path(call) and c.StrokeAndFillPath(call.dc)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _copy_path(call: cython.pointer[GdiCall]) -> cython.bint:
    if call.is_scaled:  # GetPath would undo the transform
        c.RestoreDC(call.dc, -1)
    count: cython.int = max(c.GetPath(call.original_dc, cython.NULL, cython.NULL, 0), 0)
    points = cython.cast(cython.pointer[POINT], malloc(count * (cython.sizeof(POINT) + 1)))
    point_types = cython.cast(cython.pointer[BYTE], points + count)
    is_read: cython.bint = (
        points != cython.NULL and c.GetPath(call.original_dc, points, point_types, count) > 0
    )
    if call.is_scaled:
        scale_dc(call.dc, c.WindowFromDC(call.dc))
    is_copied: cython.bint = (
        is_read
        and c.BeginPath(call.dc)
        and c.PolyDraw(call.dc, points, point_types, count)
        and c.EndPath(call.dc)
    )
    free(points)
    return is_copied
