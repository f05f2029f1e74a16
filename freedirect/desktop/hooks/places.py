"""Windows' places. The stage is the player's to move; the game is told what it asked."""

import cython
from cython.cimports import table as c
from cython.cimports.freedirect.desktop.damage import damage
from cython.cimports.freedirect.desktop.geometry import (
    client_size,
    guest_of,
    inside,
    is_child,
    outside,
    role_of,
    to_desktop,
)
from cython.cimports.freedirect.pixels.rect import contains, is_empty, moved
from cython.cimports.table import BOOL, DWORD, HANDLE, LONG, POINT, RECT, world


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def hook_get_client_rect(window: HANDLE, area: cython.pointer[RECT]) -> BOOL:
    if not c.GetClientRect(window, area):
        return False
    if _is_replaced_desktop(window):
        area[0] = RECT(0, 0, world.width, world.height)
    elif role_of(window):
        size: POINT = client_size(window)
        area[0] = RECT(0, 0, size.x, size.y)
    return True


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def hook_get_window_rect(window: HANDLE, area: cython.pointer[RECT]) -> BOOL:
    if not c.GetWindowRect(window, area):
        return False
    if _is_replaced_desktop(window):
        area[0] = RECT(0, 0, world.width, world.height)
    elif world.window:
        area[0] = outside(window)
    return True


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def hook_map_window_points(
    source: HANDLE, target: HANDLE, points: cython.pointer[POINT], count: DWORD
) -> cython.int:
    if not world.window:
        return c.MapWindowPoints(source, target, points, count)
    before: RECT = inside(source) if source else RECT(0, 0, 0, 0)
    after: RECT = inside(target) if target else RECT(0, 0, 0, 0)
    for index in range(count if points else 0):
        points[index].x += before.left - after.left
        points[index].y += before.top - after.top
    return (before.left - after.left) & 0xFFFF | (before.top - after.top) << 16


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def hook_client_to_screen(window: HANDLE, point: cython.pointer[POINT]) -> BOOL:
    if not world.window or not point or not c.IsWindow(window):
        return c.ClientToScreen(window, point)
    hook_map_window_points(window, 0, point, 1)
    return True


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def hook_screen_to_client(window: HANDLE, point: cython.pointer[POINT]) -> BOOL:
    if not world.window or not point or not c.IsWindow(window):
        return c.ScreenToClient(window, point)
    hook_map_window_points(0, window, point, 1)
    return True


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def hook_window_from_point(point: POINT) -> HANDLE:
    return c.WindowFromPoint(to_desktop(point) if world.window else point)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def hook_track_popup_menu(
    menu: HANDLE,
    flags: DWORD,
    x: cython.int,
    y: cython.int,
    reserved: cython.int,
    window: HANDLE,
    area: cython.pointer[RECT],
) -> BOOL:
    point: POINT = to_desktop(POINT(x, y)) if world.window else POINT(x, y)
    return c.TrackPopupMenu(menu, flags, point.x, point.y, reserved, window, area)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def hook_track_popup_menu_ex(
    menu: HANDLE, flags: DWORD, x: cython.int, y: cython.int, window: HANDLE, spared: cython.p_void
) -> BOOL:
    point: POINT = to_desktop(POINT(x, y)) if world.window else POINT(x, y)
    return c.TrackPopupMenuEx(menu, flags, point.x, point.y, window, spared)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def hook_set_window_pos(
    window: HANDLE,
    after: LONG,
    x: cython.int,
    y: cython.int,
    width: cython.int,
    height: cython.int,
    flags: DWORD,
) -> BOOL:
    in_place: DWORD = c.SWP_NOMOVE | c.SWP_NOSIZE
    if not world.window:
        return c.SetWindowPos(window, after, x, y, width, height, flags)
    if window == world.window:
        _move_stage(_requested(world.window_area, x, y, width, height, flags))
        if after == c.HWND_TOPMOST:  # other programs must be able to come in front
            flags |= c.SWP_NOZORDER
    elif not role_of(window):
        # It is scaled when it shows, so it must have its place by then.
        if not flags & c.SWP_NOMOVE:
            c.SetPropA(window, b"freedirect.placed", True)
        done: BOOL = c.SetWindowPos(window, after, x, y, width, height, flags & ~c.SWP_SHOWWINDOW)
        if not flags & c.SWP_SHOWWINDOW:
            return done
    elif flags & in_place != in_place:
        before: RECT = guest_of(window).place if is_child(window) else outside(window)
        place: RECT = _requested(before, x, y, width, height, flags)
        # Or it would be painted again, and some games place their windows whenever they paint.
        if not _same(place, before):
            _move_guest(window, place)
    return c.SetWindowPos(window, after, 0, 0, 0, 0, flags | in_place)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def hook_move_window(
    window: HANDLE,
    x: cython.int,
    y: cython.int,
    width: cython.int,
    height: cython.int,
    repaint: BOOL,
) -> BOOL:
    flags: DWORD = c.SWP_NOZORDER | c.SWP_NOACTIVATE | (0 if repaint else c.SWP_NOREDRAW)
    return hook_set_window_pos(window, 0, x, y, width, height, flags)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def hook_defer_window_pos(
    batch: HANDLE,
    window: HANDLE,
    after: LONG,
    x: cython.int,
    y: cython.int,
    width: cython.int,
    height: cython.int,
    flags: DWORD,
) -> HANDLE:
    if not world.window:
        return c.DeferWindowPos(batch, window, after, x, y, width, height, flags)
    return batch if hook_set_window_pos(window, after, x, y, width, height, flags) else 0


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _move_guest(window: HANDLE, place: RECT) -> cython.void:
    if role_of(window) == c.ROLE_PICTURE:
        damage(c.GetAncestor(window, c.GA_PARENT), outside(window), True)
    guest_of(window).place = place
    damage(window, world.shown, True)
    c.window_placed(window)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _move_stage(area: RECT) -> cython.void:
    """In a window, the game draws where it believes that window's inside to be."""
    window: HANDLE = world.window
    if _same(area, world.window_area):
        return
    world.window_area = area
    if not world.exclusive:
        frame: RECT = RECT(0, 0, 0, 0)
        style: DWORD = c.GetWindowLongW(window, c.GWL_STYLE) & ~c.STAGE_FRAME | world.frame
        extra: DWORD = c.GetWindowLongW(window, c.GWL_EXSTYLE)
        c.AdjustWindowRectEx(cython.address(frame), style, c.GetMenu(window) != 0, extra)
        area = RECT(
            area.left - frame.left,
            area.top - frame.top,
            area.right - frame.right,
            area.bottom - frame.bottom,
        )
        if not is_empty(area):
            world.shown = area
            c.stage_reshaped()


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _requested(
    area: RECT, x: cython.int, y: cython.int, width: cython.int, height: cython.int, flags: DWORD
) -> RECT:
    if not flags & c.SWP_NOMOVE:
        area = moved(area, _in_range(x, -0x8000) - area.left, _in_range(y, -0x8000) - area.top)
    if not flags & c.SWP_NOSIZE:
        area.right, area.bottom = area.left + _in_range(width, 0), area.top + _in_range(height, 0)
    return area


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _same(one: RECT, other: RECT) -> cython.bint:
    return contains(one, other) and contains(other, one)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _in_range(coordinate: cython.int, least: cython.int) -> cython.int:
    """Windows keeps them to 16 bits."""
    return min(max(coordinate, least), 0x7FFF)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _is_replaced_desktop(window: HANDLE) -> cython.bint:
    return world.replaced and window == c.GetDesktopWindow()
