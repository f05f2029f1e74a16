"""This module computes and scales the GDI regions of scaled windows.

Virtual coordinates are those of the display mode that the game sees. `scaling_role` is 0 for a
window that we do not scale.
"""

from cython import NULL, bint, cast, float, p_char, void
from cython import address as addr
from cython import pointer as ptr
from cython.cimports import c_api as c
from cython.cimports.c_api import DWORD, HANDLE, POINT, RECT, XFORM, SubclassedWindow, Zoom
from cython.cimports.freedirect.desktop.window.geometry import (
    scaling_role,
    virtual_client_rect,
    virtual_window_rect,
    window_zoom,
)
from cython.cimports.libc.stdlib import free, malloc


def visible_region(window: HANDLE) -> HANDLE:
    """Return a new region: the window's virtual client area, less the windows that cover it.

    Only windows whose pixels are in the primary surface count. Return 0 if none covers this one.
    """
    region: HANDLE = 0
    for index in range(c.subclassed.count if scaling_role(window) else 0):
        entry: ptr[SubclassedWindow] = addr(c.subclassed.windows[index])
        is_in_primary: bint = entry.role == c.ROLE_IN_PRIMARY and not entry.is_transparent
        if is_in_primary and entry.window not in (0, window) and _covers(entry.window, window):
            region = region or create_rect_region(virtual_client_rect(window))
            covered: HANDLE = create_rect_region(virtual_window_rect(entry.window))
            c.CombineRgn(region, region, covered, c.RGN_DIFF)
            c.DeleteObject(covered)
    return region


def rescale_region(region: HANDLE, numerator: POINT, denominator: POINT) -> void:
    """Multiply the region's coordinates by `numerator / denominator`."""
    x_factor: float = numerator.x
    y_factor: float = numerator.y
    transform: XFORM = XFORM(x_factor / denominator.x, 0, 0, y_factor / denominator.y, 0, 0)
    size: DWORD = c.GetRegionData(region, 0, NULL)
    data: p_char = cast(p_char, malloc(size))
    if data and c.GetRegionData(region, size, data):
        scaled: HANDLE = c.ExtCreateRegion(addr(transform), size, data)
        c.CombineRgn(region, scaled, 0, c.RGN_COPY)
        c.DeleteObject(scaled)
    free(data)


def scale_window_region(window: HANDLE, old_zoom: Zoom) -> void:
    """Rescale the window's region from `old_zoom` to the window's current scale."""
    zoom: Zoom = window_zoom(window)
    region: HANDLE = c.CreateRectRgn(0, 0, 0, 0)
    if c.GetWindowRgn(window, region):
        rescale_region(
            region,
            POINT(
                zoom.numerator.x * old_zoom.denominator.x, zoom.numerator.y * old_zoom.denominator.y
            ),
            POINT(
                zoom.denominator.x * old_zoom.numerator.x, zoom.denominator.y * old_zoom.numerator.y
            ),
        )
        if c.SetWindowRgn(window, region, True):
            return
    c.DeleteObject(region)


def _covers(other: HANDLE, window: HANDLE) -> bint:
    """Return whether `other` clips `window`, according to WS_CLIPCHILDREN and WS_CLIPSIBLINGS."""
    if not c.IsWindowVisible(other):
        return False
    style: DWORD = c.GetWindowLongW(window, c.GWL_STYLE)
    if c.GetAncestor(other, c.GA_PARENT) == window:
        return style & c.WS_CLIPCHILDREN != 0
    is_child: bint = style & c.WS_CHILD != 0
    above: HANDLE = (
        c.GetWindow(window, c.GW_HWNDPREV) if is_child and style & c.WS_CLIPSIBLINGS else 0
    )
    while above and above != other:
        above = c.GetWindow(above, c.GW_HWNDPREV)
    return above != 0


def create_rect_region(rect: RECT) -> HANDLE:
    return c.CreateRectRgn(rect.left, rect.top, rect.right, rect.bottom)
