"""These hooks convert the regions of windows between real and virtual coordinates.

Virtual coordinates are those of the display mode that the game sees. `scaling_role` is 0 for a
window that we do not scale.
"""

from cython import int
from cython import pointer as ptr
from cython.cimports import c_api as c
from cython.cimports.c_api import BOOL, HANDLE, POINT, RECT, Zoom
from cython.cimports.freedirect.desktop.window.geometry import (
    is_game_window,
    scaling_role,
    virtual_client_rect,
    window_zoom,
)
from cython.cimports.freedirect.desktop.window.regions import (
    rescale_region,
    scale_window_region,
    visible_region,
)


def hook_get_dc_org_ex(dc: HANDLE, origin: ptr[POINT]) -> BOOL:
    if not c.GetDCOrgEx(dc, origin):
        return False
    window: HANDLE = c.WindowFromDC(dc)
    if scaling_role(window):
        rect: RECT = virtual_client_rect(window)
        origin[0] = POINT(rect.left, rect.top)
    return True


def hook_get_random_rgn(dc: HANDLE, region: HANDLE, region_code: int) -> int:
    result: int = c.GetRandomRgn(dc, region, region_code)
    window: HANDLE = c.WindowFromDC(dc)
    if result == 1 and region_code == c.SYSRGN and scaling_role(window):
        rect: RECT = virtual_client_rect(window)
        c.SetRectRgn(region, rect.left, rect.top, rect.right, rect.bottom)
        visible: HANDLE = visible_region(window)
        if visible:
            c.CombineRgn(region, visible, 0, c.RGN_COPY)
            c.DeleteObject(visible)
    return result


def hook_get_update_rgn(window: HANDLE, region: HANDLE, erase: BOOL) -> int:
    complexity: int = c.GetUpdateRgn(window, region, erase)
    if not complexity or not scaling_role(window):
        return complexity
    zoom: Zoom = window_zoom(window)
    c.OffsetRgn(region, -zoom.offset.x, -zoom.offset.y)
    rescale_region(region, zoom.denominator, zoom.numerator)
    rect: RECT = virtual_client_rect(window)
    client_region: HANDLE = c.CreateRectRgn(0, 0, rect.right - rect.left, rect.bottom - rect.top)
    complexity = c.CombineRgn(region, region, client_region, c.RGN_AND)
    c.DeleteObject(client_region)
    return complexity


def hook_exclude_update_rgn(dc: HANDLE, window: HANDLE) -> int:
    if not scaling_role(window):
        return c.ExcludeUpdateRgn(dc, window)
    region: HANDLE = c.CreateRectRgn(0, 0, 0, 0)
    complexity: int = hook_get_update_rgn(window, region, False)
    complexity = complexity and c.ExtSelectClipRgn(dc, region, c.RGN_DIFF)
    c.DeleteObject(region)
    return complexity


def hook_set_window_rgn(window: HANDLE, region: HANDLE, redraw: BOOL) -> int:
    """Scale the region, but ignore it for the game window, which has our border and black bars."""
    if is_game_window(window):
        c.DeleteObject(region)
        return True
    result: int = c.SetWindowRgn(window, region, redraw)
    if result and scaling_role(window):
        scale_window_region(window, Zoom(POINT(1, 1), POINT(1, 1), POINT(0, 0)))
    return result


def hook_get_window_rgn(window: HANDLE, region: HANDLE) -> int:
    complexity: int = c.GetWindowRgn(window, region)
    if complexity and scaling_role(window):
        zoom: Zoom = window_zoom(window)
        rescale_region(region, zoom.denominator, zoom.numerator)
    return complexity


def hook_get_window_rgn_box(window: HANDLE, rect: ptr[RECT]) -> int:
    region: HANDLE = c.CreateRectRgn(0, 0, 0, 0)
    complexity: int = hook_get_window_rgn(window, region) and c.GetRgnBox(region, rect)
    c.DeleteObject(region)
    return complexity
