"""Windows' places. The stage is the player's to move; the game is told what it asked."""

import cython
from cython.cimports import table as c
from cython.cimports.freedirect.desktop.damage import damage
from cython.cimports.freedirect.desktop.geometry import (
    area_to_window,
    client_size,
    guest_of,
    has_screen,
    in_parent,
    inside,
    is_child,
    outside,
    role_of,
    screen_area,
    to_desktop,
)
from cython.cimports.freedirect.pixels.rect import contains, is_empty, moved
from cython.cimports.table import (
    BOOL,
    DWORD,
    HANDLE,
    LONG,
    POINT,
    RECT,
    WINDOWINFO,
    WINDOWPLACEMENT,
    world,
)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def hook_get_client_rect(window: HANDLE, area: cython.pointer[RECT]) -> BOOL:
    if not c.GetClientRect(window, area):
        return False
    if _is_replaced_desktop(window):
        area[0] = screen_area()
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
        area[0] = screen_area()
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
    return c.WindowFromPoint(to_desktop(point))


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def hook_child_window_from_point(parent: HANDLE, point: POINT) -> HANDLE:
    return c.ChildWindowFromPoint(parent, _real_point(parent, point))


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def hook_child_window_from_point_ex(parent: HANDLE, point: POINT, flags: DWORD) -> HANDLE:
    return c.ChildWindowFromPointEx(parent, _real_point(parent, point), flags)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def hook_real_child_window_from_point(parent: HANDLE, point: POINT) -> HANDLE:
    return c.RealChildWindowFromPoint(parent, _real_point(parent, point))


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def hook_get_window_info(window: HANDLE, info: cython.pointer[WINDOWINFO]) -> BOOL:
    if not c.GetWindowInfo(window, info):
        return False
    hook_get_window_rect(window, cython.address(info.rcWindow))
    hook_get_client_rect(window, cython.address(info.rcClient))
    hook_map_window_points(
        window, 0, cython.cast(cython.pointer[POINT], cython.address(info.rcClient)), 2
    )
    if window == world.window:
        info.dwStyle = info.dwStyle & ~c.STAGE_FRAME | world.frame
    return True


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def hook_get_window_placement(window: HANDLE, placement: cython.pointer[WINDOWPLACEMENT]) -> BOOL:
    if not c.GetWindowPlacement(window, placement):
        return False
    if role_of(window):
        placement.rcNormalPosition = in_parent(window, outside(window))
        if window == world.window and placement.showCmd == c.SW_MAXIMIZE:
            placement.showCmd = c.SW_SHOWNORMAL
    return True


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def hook_set_window_placement(window: HANDLE, placement: cython.pointer[WINDOWPLACEMENT]) -> BOOL:
    if not placement or not role_of(window):
        return c.SetWindowPlacement(window, placement)
    area: RECT = placement.rcNormalPosition
    hook_move_window(
        window, area.left, area.top, area.right - area.left, area.bottom - area.top, True
    )
    hook_show_window(window, placement.showCmd)
    return True


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def hook_show_window(window: HANDLE, how: cython.int) -> BOOL:
    return c.ShowWindow(window, _without_maximizing(window, how))


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def hook_show_window_async(window: HANDLE, how: cython.int) -> BOOL:
    return c.ShowWindowAsync(window, _without_maximizing(window, how))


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
    # Only CreateWindow understands CW_USEDEFAULT. SetWindowPos would put the window off screen.
    if x == cython.cast(cython.int, c.CW_USEDEFAULT):
        flags |= c.SWP_NOMOVE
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
def _without_maximizing(window: HANDLE, how: cython.int) -> cython.int:
    """A maximized window would cover the real desktop. It gets the game's screen instead."""
    is_stage: cython.bint = window != 0 and window == world.window
    if how != c.SW_MAXIMIZE or not (is_stage or has_screen()) or is_child(window):
        return how
    if not is_stage:
        hook_move_window(window, 0, 0, world.width, world.height, True)
    return c.SW_RESTORE if c.IsIconic(window) else c.SW_SHOW


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _real_point(window: HANDLE, point: POINT) -> POINT:
    area: RECT = RECT(point.x, point.y, point.x, point.y)
    if role_of(window):
        area = area_to_window(window, area)
    return POINT(area.left, area.top)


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
