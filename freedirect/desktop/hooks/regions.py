"""The Win32 calls that give or take a region of a window, in the game's pixels."""

import cython
from cython.cimports import table as c
from cython.cimports.freedirect.desktop.geometry import inside, role_of, zoom_of
from cython.cimports.freedirect.desktop.regions import (
    rescale_region,
    scale_window_region,
    visible_region,
)
from cython.cimports.table import BOOL, HANDLE, POINT, RECT, Zoom, world


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def hook_get_dc_org_ex(dc: HANDLE, corner: cython.pointer[POINT]) -> BOOL:
    if not c.GetDCOrgEx(dc, corner):
        return False
    window: HANDLE = c.WindowFromDC(dc)
    if role_of(window):
        area: RECT = inside(window)
        corner[0] = POINT(area.left, area.top)
    return True


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def hook_get_random_rgn(dc: HANDLE, region: HANDLE, which: cython.int) -> cython.int:
    found: cython.int = c.GetRandomRgn(dc, region, which)
    window: HANDLE = c.WindowFromDC(dc)
    if found == 1 and which == c.SYSRGN and role_of(window):
        area: RECT = inside(window)
        c.SetRectRgn(region, area.left, area.top, area.right, area.bottom)
        visible: HANDLE = visible_region(window)
        if visible:
            c.CombineRgn(region, visible, 0, c.RGN_COPY)
            c.DeleteObject(visible)
    return found


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def hook_get_update_rgn(window: HANDLE, region: HANDLE, erase: BOOL) -> cython.int:
    kind: cython.int = c.GetUpdateRgn(window, region, erase)
    if not kind or not role_of(window):
        return kind
    zoom: Zoom = zoom_of(window)
    c.OffsetRgn(region, -zoom.corner.x, -zoom.corner.y)
    rescale_region(region, zoom.under, zoom.over)
    area: RECT = inside(window)
    whole: HANDLE = c.CreateRectRgn(0, 0, area.right - area.left, area.bottom - area.top)
    kind = c.CombineRgn(region, region, whole, c.RGN_AND)
    c.DeleteObject(whole)
    return kind


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def hook_exclude_update_rgn(dc: HANDLE, window: HANDLE) -> cython.int:
    if not role_of(window):
        return c.ExcludeUpdateRgn(dc, window)
    region: HANDLE = c.CreateRectRgn(0, 0, 0, 0)
    kind: cython.int = hook_get_update_rgn(window, region, False)
    kind = kind and c.ExtSelectClipRgn(dc, region, c.RGN_DIFF)
    c.DeleteObject(region)
    return kind


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def hook_set_window_rgn(window: HANDLE, region: HANDLE, redraw: BOOL) -> cython.int:
    """The stage keeps its whole shape, because it has the bars and the frame."""
    if window and window == world.window:
        c.DeleteObject(region)
        return True
    done: cython.int = c.SetWindowRgn(window, region, redraw)
    if done and role_of(window):
        scale_window_region(window, Zoom(POINT(1, 1), POINT(1, 1), POINT(0, 0)))
    return done


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def hook_get_window_rgn(window: HANDLE, region: HANDLE) -> cython.int:
    kind: cython.int = c.GetWindowRgn(window, region)
    if kind and role_of(window):
        zoom: Zoom = zoom_of(window)
        rescale_region(region, zoom.under, zoom.over)
    return kind


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def hook_get_window_rgn_box(window: HANDLE, area: cython.pointer[RECT]) -> cython.int:
    region: HANDLE = c.CreateRectRgn(0, 0, 0, 0)
    kind: cython.int = hook_get_window_rgn(window, region) and c.GetRgnBox(region, area)
    c.DeleteObject(region)
    return kind
