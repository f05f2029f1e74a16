"""Computes and scales the GDI regions of the windows that are scaled with the picture."""

import cython
from cython.cimports import table as c
from cython.cimports.freedirect.desktop.geometry import inside, outside, role_of, zoom_of
from cython.cimports.libc.stdlib import free, malloc
from cython.cimports.table import DWORD, HANDLE, POINT, RECT, XFORM, Guest, Zoom, world


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def visible_region(window: HANDLE) -> HANDLE:
    """Return a new region: the window's inside on the game's screen, less the windows over it.

    Return 0 if no window in the picture covers it.
    """
    region: HANDLE = 0
    for index in range(world.guest_count if role_of(window) else 0):
        guest: cython.pointer[Guest] = cython.address(world.guests[index])
        is_in_picture: cython.bint = guest.role == c.ROLE_PICTURE and not guest.is_printed
        if is_in_picture and guest.window not in (0, window) and _covers(guest.window, window):
            region = region or _region_of(inside(window))
            covered: HANDLE = _region_of(outside(guest.window))
            c.CombineRgn(region, region, covered, c.RGN_DIFF)
            c.DeleteObject(covered)
    return region


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def rescale_region(region: HANDLE, over: POINT, under: POINT) -> cython.void:
    """Multiply the region's coordinates by `over / under`."""
    across: cython.float = over.x
    down: cython.float = over.y
    scale: XFORM = XFORM(across / under.x, 0, 0, down / under.y, 0, 0)
    size: DWORD = c.GetRegionData(region, 0, cython.NULL)
    data: cython.p_char = cython.cast(cython.p_char, malloc(size))
    if data and c.GetRegionData(region, size, data):
        scaled: HANDLE = c.ExtCreateRegion(cython.address(scale), size, data)
        c.CombineRgn(region, scaled, 0, c.RGN_COPY)
        c.DeleteObject(scaled)
    free(data)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def scale_window_region(window: HANDLE, before: Zoom) -> cython.void:
    """Fit a window's shape, which is right for the zoom `before`, to its present zoom."""
    now: Zoom = zoom_of(window)
    region: HANDLE = c.CreateRectRgn(0, 0, 0, 0)
    if c.GetWindowRgn(window, region):
        rescale_region(
            region,
            POINT(now.over.x * before.under.x, now.over.y * before.under.y),
            POINT(now.under.x * before.over.x, now.under.y * before.over.y),
        )
        if c.SetWindowRgn(window, region, True):
            return
    c.DeleteObject(region)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _covers(other: HANDLE, window: HANDLE) -> cython.bint:
    """As on a real screen, a window's style says whether it spares its children and siblings."""
    if not c.IsWindowVisible(other):
        return False
    style: DWORD = c.GetWindowLongW(window, c.GWL_STYLE)
    if c.GetAncestor(other, c.GA_PARENT) == window:
        return style & c.WS_CLIPCHILDREN != 0
    is_child: cython.bint = style & c.WS_CHILD != 0
    above: HANDLE = (
        c.GetWindow(window, c.GW_HWNDPREV) if is_child and style & c.WS_CLIPSIBLINGS else 0
    )
    while above and above != other:
        above = c.GetWindow(above, c.GW_HWNDPREV)
    return above != 0


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _region_of(area: RECT) -> HANDLE:
    return c.CreateRectRgn(area.left, area.top, area.right, area.bottom)
