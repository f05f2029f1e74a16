"""These hooks convert the regions of windows between real and virtual coordinates."""

import cython
from cython.cimports import table as c
from cython.cimports.freedirect.desktop.geometry import inside, is_game_window, role_of, zoom_of
from cython.cimports.freedirect.desktop.regions import (
    rescale_region,
    scale_window_region,
    visible_region,
)
from cython.cimports.table import BOOL, HANDLE, POINT, RECT, Zoom


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def hook_get_dc_org_ex(dc: HANDLE, origin: cython.pointer[POINT]) -> BOOL:
    if not c.GetDCOrgEx(dc, origin):
        return False
    window: HANDLE = c.WindowFromDC(dc)
    if role_of(window):
        rect: RECT = inside(window)
        origin[0] = POINT(rect.left, rect.top)
    return True


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def hook_get_random_rgn(dc: HANDLE, region: HANDLE, region_code: cython.int) -> cython.int:
    result: cython.int = c.GetRandomRgn(dc, region, region_code)
    window: HANDLE = c.WindowFromDC(dc)
    if result == 1 and region_code == c.SYSRGN and role_of(window):
        rect: RECT = inside(window)
        c.SetRectRgn(region, rect.left, rect.top, rect.right, rect.bottom)
        visible: HANDLE = visible_region(window)
        if visible:
            c.CombineRgn(region, visible, 0, c.RGN_COPY)
            c.DeleteObject(visible)
    return result


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def hook_get_update_rgn(window: HANDLE, region: HANDLE, erase: BOOL) -> cython.int:
    complexity: cython.int = c.GetUpdateRgn(window, region, erase)
    if not complexity or not role_of(window):
        return complexity
    zoom: Zoom = zoom_of(window)
    c.OffsetRgn(region, -zoom.corner.x, -zoom.corner.y)
    rescale_region(region, zoom.under, zoom.over)
    rect: RECT = inside(window)
    client_region: HANDLE = c.CreateRectRgn(0, 0, rect.right - rect.left, rect.bottom - rect.top)
    complexity = c.CombineRgn(region, region, client_region, c.RGN_AND)
    c.DeleteObject(client_region)
    return complexity


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def hook_exclude_update_rgn(dc: HANDLE, window: HANDLE) -> cython.int:
    if not role_of(window):
        return c.ExcludeUpdateRgn(dc, window)
    region: HANDLE = c.CreateRectRgn(0, 0, 0, 0)
    complexity: cython.int = hook_get_update_rgn(window, region, False)
    complexity = complexity and c.ExtSelectClipRgn(dc, region, c.RGN_DIFF)
    c.DeleteObject(region)
    return complexity


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def hook_set_window_rgn(window: HANDLE, region: HANDLE, redraw: BOOL) -> cython.int:
    """Scale the region.

    Ignore it for the game window, which has our frame and the letterbox bars.
    """
    if is_game_window(window):
        c.DeleteObject(region)
        return True
    result: cython.int = c.SetWindowRgn(window, region, redraw)
    if result and role_of(window):
        scale_window_region(window, Zoom(POINT(1, 1), POINT(1, 1), POINT(0, 0)))
    return result


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def hook_get_window_rgn(window: HANDLE, region: HANDLE) -> cython.int:
    complexity: cython.int = c.GetWindowRgn(window, region)
    if complexity and role_of(window):
        zoom: Zoom = zoom_of(window)
        rescale_region(region, zoom.under, zoom.over)
    return complexity


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def hook_get_window_rgn_box(window: HANDLE, rect: cython.pointer[RECT]) -> cython.int:
    region: HANDLE = c.CreateRectRgn(0, 0, 0, 0)
    complexity: cython.int = hook_get_window_rgn(window, region) and c.GetRgnBox(region, rect)
    c.DeleteObject(region)
    return complexity
