"""Win32 functions as the game sees them: they speak of its display mode, not of the desktop."""

import cython
from cython.cimports import table as c
from cython.cimports.table import BOOL, HANDLE, POINT, RECT, world


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def to_game(point: POINT) -> POINT:
    """The game's pixel under a point of the desktop; beside the picture, the nearest one."""
    port: RECT = world.viewport
    x: cython.int = min(max(point.x, port.left), port.right - 1) - port.left
    y: cython.int = min(max(point.y, port.top), port.bottom - 1) - port.top
    return POINT(
        x * world.width // (port.right - port.left), y * world.height // (port.bottom - port.top)
    )


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _to_desktop(x: cython.int, y: cython.int) -> POINT:
    """The first point of the desktop that shows one of the game's pixels."""
    port: RECT = world.viewport
    x = min(max(x, 0), world.width) * (port.right - port.left)
    y = min(max(y, 0), world.height) * (port.bottom - port.top)
    return POINT(
        port.left + (x + world.width - 1) // world.width,
        port.top + (y + world.height - 1) // world.height,
    )


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def hook_get_cursor_pos(point: cython.pointer[POINT]) -> BOOL:
    if not c.GetCursorPos(point):
        return False
    if world.window:
        point[0] = to_game(point[0])
    return True


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def hook_set_cursor_pos(x: cython.int, y: cython.int) -> BOOL:
    point: POINT = _to_desktop(x, y) if world.window else POINT(x, y)
    return c.SetCursorPos(point.x, point.y)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def hook_clip_cursor(area: cython.pointer[RECT]) -> BOOL:
    if not area or not world.window:
        return c.ClipCursor(area)
    first: POINT = _to_desktop(area.left, area.top)
    last: POINT = _to_desktop(area.right, area.bottom)
    scaled: RECT = RECT(first.x, first.y, last.x, last.y)
    return c.ClipCursor(cython.address(scaled))


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _shrink_to_mode(window: HANDLE, area: cython.pointer[RECT]) -> BOOL:
    if world.window and (window == world.window or window == c.GetDesktopWindow()):
        area[0] = RECT(0, 0, world.width, world.height)
    return True


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def hook_get_client_rect(window: HANDLE, area: cython.pointer[RECT]) -> BOOL:
    return c.GetClientRect(window, area) and _shrink_to_mode(window, area)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def hook_get_window_rect(window: HANDLE, area: cython.pointer[RECT]) -> BOOL:
    return c.GetWindowRect(window, area) and _shrink_to_mode(window, area)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def hook_get_system_metrics(index: cython.int) -> cython.int:
    if world.window and index == c.SM_CXSCREEN:
        return world.width
    if world.window and index == c.SM_CYSCREEN:
        return world.height
    return c.GetSystemMetrics(index)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def hook_get_device_caps(dc: HANDLE, index: cython.int) -> cython.int:
    real: cython.int = c.GetDeviceCaps(dc, index)
    if not world.bits or c.GetDeviceCaps(dc, c.TECHNOLOGY) != c.DT_RASDISPLAY:
        return real
    if index == c.BITSPIXEL:
        return world.bits
    if world.window and index in (c.HORZRES, c.VERTRES):
        return world.width if index == c.HORZRES else world.height
    if world.bits == 8:
        if index == c.RASTERCAPS:
            return real | c.RC_PALETTE
        if index == c.SIZEPALETTE:
            return 256
        if index in (c.NUMCOLORS, c.NUMRESERVED):
            return 20
    return real
