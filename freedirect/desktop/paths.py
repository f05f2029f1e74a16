"""Draws GDI paths. A path is built in the game's own DC, and copied when the game draws it."""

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
def draw_path_filled(stroke: cython.pointer[Stroke]) -> cython.int:
    return _copy_path(stroke) and c.FillPath(stroke.dc)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def draw_path_outline(stroke: cython.pointer[Stroke]) -> cython.int:
    return _copy_path(stroke) and c.StrokePath(stroke.dc)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def draw_path_filled_and_outlined(stroke: cython.pointer[Stroke]) -> cython.int:
    return _copy_path(stroke) and c.StrokeAndFillPath(stroke.dc)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _copy_path(stroke: cython.pointer[Stroke]) -> cython.bint:
    if stroke.is_magnified:  # GetPath would undo the transform
        c.RestoreDC(stroke.dc, -1)
    count: cython.int = max(c.GetPath(stroke.named, cython.NULL, cython.NULL, 0), 0)
    points = cython.cast(cython.pointer[POINT], malloc(count * (cython.sizeof(POINT) + 1)))
    kinds = cython.cast(cython.pointer[BYTE], points + count)
    is_read: cython.bint = (
        points != cython.NULL and c.GetPath(stroke.named, points, kinds, count) > 0
    )
    if stroke.is_magnified:
        magnify(stroke.dc, c.WindowFromDC(stroke.dc))
    is_copied: cython.bint = (
        is_read
        and c.BeginPath(stroke.dc)
        and c.PolyDraw(stroke.dc, points, kinds, count)
        and c.EndPath(stroke.dc)
    )
    free(points)
    return is_copied
