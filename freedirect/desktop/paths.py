"""This module redirects GDI paths, which are built in the game's DC and copied when drawn."""

import cython
from cython.cimports import table as c
from cython.cimports.freedirect.desktop.easel import magnify
from cython.cimports.libc.stdlib import free, malloc
from cython.cimports.table import BOOL, BYTE, HANDLE, POINT, Stroke, world


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def hook_begin_path(dc: HANDLE) -> BOOL:
    world.path_dc = dc
    return c.BeginPath(dc)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def hook_end_path(dc: HANDLE) -> BOOL:
    world.path_dc = 0
    return c.EndPath(dc)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def hook_abort_path(dc: HANDLE) -> BOOL:
    world.path_dc = 0
    return c.AbortPath(dc)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def draw_path_filled(call: cython.pointer[Stroke]) -> cython.int:
    return _copy_path(call) and c.FillPath(call.dc)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def draw_path_outline(call: cython.pointer[Stroke]) -> cython.int:
    return _copy_path(call) and c.StrokePath(call.dc)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def draw_path_filled_and_outlined(call: cython.pointer[Stroke]) -> cython.int:
    return _copy_path(call) and c.StrokeAndFillPath(call.dc)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _copy_path(call: cython.pointer[Stroke]) -> cython.bint:
    if call.is_magnified:  # GetPath would undo the transform
        c.RestoreDC(call.dc, -1)
    count: cython.int = max(c.GetPath(call.named, cython.NULL, cython.NULL, 0), 0)
    points = cython.cast(cython.pointer[POINT], malloc(count * (cython.sizeof(POINT) + 1)))
    point_types = cython.cast(cython.pointer[BYTE], points + count)
    is_read: cython.bint = (
        points != cython.NULL and c.GetPath(call.named, points, point_types, count) > 0
    )
    if call.is_magnified:
        magnify(call.dc, c.WindowFromDC(call.dc))
    is_copied: cython.bint = (
        is_read
        and c.BeginPath(call.dc)
        and c.PolyDraw(call.dc, points, point_types, count)
        and c.EndPath(call.dc)
    )
    free(points)
    return is_copied
