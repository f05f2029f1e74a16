"""These hooks get and set the positions of windows in virtual coordinates.

Only the player really moves the game window. The game reads back the position that it set.
"""

import cython
from cython.cimports import table as c
from cython.cimports.freedirect.desktop.damage import damage
from cython.cimports.freedirect.desktop.geometry import (
    client_point_to_real,
    guest_of,
    has_virtual_screen,
    inside,
    is_child,
    is_game_window,
    rect_in_parent,
    role_of,
    screen_point_to_real,
    virtual_client_size,
    virtual_screen_rect,
    virtual_window_rect,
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
def hook_get_client_rect(window: HANDLE, rect: cython.pointer[RECT]) -> BOOL:
    if not c.GetClientRect(window, rect):
        return False
    if _is_virtual_desktop_window(window):
        rect[0] = virtual_screen_rect()
    elif role_of(window):
        size: POINT = virtual_client_size(window)
        rect[0] = RECT(0, 0, size.x, size.y)
    return True


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def hook_get_window_rect(window: HANDLE, rect: cython.pointer[RECT]) -> BOOL:
    if not c.GetWindowRect(window, rect):
        return False
    if _is_virtual_desktop_window(window):
        rect[0] = virtual_screen_rect()
    elif world.window:
        rect[0] = virtual_window_rect(window)
    return True


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def hook_map_window_points(
    source: HANDLE, dest: HANDLE, points: cython.pointer[POINT], count: DWORD
) -> cython.int:
    if not world.window:
        return c.MapWindowPoints(source, dest, points, count)
    source_client: RECT = inside(source) if source else RECT(0, 0, 0, 0)
    dest_client: RECT = inside(dest) if dest else RECT(0, 0, 0, 0)
    for index in range(count if points else 0):
        points[index].x += source_client.left - dest_client.left
        points[index].y += source_client.top - dest_client.top
    return (source_client.left - dest_client.left) & 0xFFFF | (
        source_client.top - dest_client.top
    ) << 16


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
    return c.WindowFromPoint(screen_point_to_real(point))


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def hook_child_window_from_point(parent: HANDLE, point: POINT) -> HANDLE:
    return c.ChildWindowFromPoint(parent, client_point_to_real(parent, point))


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def hook_child_window_from_point_ex(parent: HANDLE, point: POINT, flags: DWORD) -> HANDLE:
    return c.ChildWindowFromPointEx(parent, client_point_to_real(parent, point), flags)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def hook_real_child_window_from_point(parent: HANDLE, point: POINT) -> HANDLE:
    return c.RealChildWindowFromPoint(parent, client_point_to_real(parent, point))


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
        placement.rcNormalPosition = rect_in_parent(window, virtual_window_rect(window))
        if window == world.window and placement.showCmd == c.SW_MAXIMIZE:
            placement.showCmd = c.SW_SHOWNORMAL
    return True


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def hook_set_window_placement(window: HANDLE, placement: cython.pointer[WINDOWPLACEMENT]) -> BOOL:
    if not placement or not role_of(window):
        return c.SetWindowPlacement(window, placement)
    rect: RECT = placement.rcNormalPosition
    hook_move_window(
        window, rect.left, rect.top, rect.right - rect.left, rect.bottom - rect.top, True
    )
    hook_show_window(window, placement.showCmd)
    return True


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def hook_show_window(window: HANDLE, show_command: cython.int) -> BOOL:
    return c.ShowWindow(window, _emulate_maximize(window, show_command))


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def hook_show_window_async(window: HANDLE, show_command: cython.int) -> BOOL:
    return c.ShowWindowAsync(window, _emulate_maximize(window, show_command))


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def hook_set_window_pos(
    window: HANDLE,
    insert_after: LONG,
    x: cython.int,
    y: cython.int,
    width: cython.int,
    height: cython.int,
    flags: DWORD,
) -> BOOL:
    no_move_or_size: DWORD = c.SWP_NOMOVE | c.SWP_NOSIZE
    # Only CreateWindow understands CW_USEDEFAULT. SetWindowPos would put the window off screen.
    if x == cython.cast(cython.int, c.CW_USEDEFAULT):
        flags |= c.SWP_NOMOVE
    if not world.window:
        return c.SetWindowPos(window, insert_after, x, y, width, height, flags)
    if window == world.window:
        _move_game_window(_requested_rect(world.window_area, x, y, width, height, flags))
        if insert_after == c.HWND_TOPMOST:  # other programs must be able to come in front
            flags |= c.SWP_NOZORDER
    elif not role_of(window):
        # A window is scaled when it is shown, so move it before showing it.
        if not flags & c.SWP_NOMOVE:
            c.SetPropA(window, b"freedirect.placed", True)
        result: BOOL = c.SetWindowPos(
            window, insert_after, x, y, width, height, flags & ~c.SWP_SHOWWINDOW
        )
        if not flags & c.SWP_SHOWWINDOW:
            return result
    elif flags & no_move_or_size != no_move_or_size:
        old_rect: RECT = guest_of(window).place if is_child(window) else virtual_window_rect(window)
        new_rect: RECT = _requested_rect(old_rect, x, y, width, height, flags)
        # A needless move would repaint, and some games position their windows whenever they paint.
        if not _rects_equal(new_rect, old_rect):
            _move_child_window(window, new_rect)
    return c.SetWindowPos(window, insert_after, 0, 0, 0, 0, flags | no_move_or_size)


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
    insert_after: LONG,
    x: cython.int,
    y: cython.int,
    width: cython.int,
    height: cython.int,
    flags: DWORD,
) -> HANDLE:
    if not world.window:
        return c.DeferWindowPos(batch, window, insert_after, x, y, width, height, flags)
    return batch if hook_set_window_pos(window, insert_after, x, y, width, height, flags) else 0


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _emulate_maximize(window: HANDLE, show_command: cython.int) -> cython.int:
    """Return the show command to use. A window that is maximized gets the virtual screen's size.

    Really maximizing the window would make it cover the real desktop.
    """
    if (
        show_command != c.SW_MAXIMIZE
        or not (is_game_window(window) or has_virtual_screen())
        or is_child(window)
    ):
        return show_command
    if not is_game_window(window):
        hook_move_window(window, 0, 0, world.width, world.height, True)
    return c.SW_RESTORE if c.IsIconic(window) else c.SW_SHOW


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _move_child_window(window: HANDLE, rect: RECT) -> cython.void:
    if role_of(window) == c.ROLE_PICTURE:
        damage(c.GetAncestor(window, c.GA_PARENT), virtual_window_rect(window), True)
    guest_of(window).place = rect
    damage(window, world.shown, True)
    c.window_placed(window)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _move_game_window(rect: RECT) -> cython.void:
    """Set the game window's virtual rectangle. A windowed game draws at its virtual client area."""
    window: HANDLE = world.window
    if _rects_equal(rect, world.window_area):
        return
    world.window_area = rect
    if not world.exclusive:
        frame: RECT = RECT(0, 0, 0, 0)
        style: DWORD = c.GetWindowLongW(window, c.GWL_STYLE) & ~c.STAGE_FRAME | world.frame
        ex_style: DWORD = c.GetWindowLongW(window, c.GWL_EXSTYLE)
        c.AdjustWindowRectEx(cython.address(frame), style, c.GetMenu(window) != 0, ex_style)
        rect = RECT(
            rect.left - frame.left,
            rect.top - frame.top,
            rect.right - frame.right,
            rect.bottom - frame.bottom,
        )
        if not is_empty(rect):
            world.shown = rect
            c.stage_reshaped()


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _requested_rect(
    rect: RECT, x: cython.int, y: cython.int, width: cython.int, height: cython.int, flags: DWORD
) -> RECT:
    if not flags & c.SWP_NOMOVE:
        rect = moved(rect, _clamp(x, -0x8000) - rect.left, _clamp(y, -0x8000) - rect.top)
    if not flags & c.SWP_NOSIZE:
        rect.right, rect.bottom = rect.left + _clamp(width, 0), rect.top + _clamp(height, 0)
    return rect


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _rects_equal(a: RECT, b: RECT) -> cython.bint:
    return contains(a, b) and contains(b, a)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _clamp(coordinate: cython.int, minimum: cython.int) -> cython.int:
    """Clamp a coordinate to 16 bits, as Windows does."""
    return min(max(coordinate, minimum), 0x7FFF)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _is_virtual_desktop_window(window: HANDLE) -> cython.bint:
    return world.replaced and window == c.GetDesktopWindow()
