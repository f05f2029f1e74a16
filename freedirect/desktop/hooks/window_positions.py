"""These hooks get and set window positions in virtual coordinates: those that the game sees.

Only the player really moves the game window, which shows the game's image. The game reads back the
position that it set. `scaling_role` is 0 for a window that we do not scale.
"""

from cython import address as addr
from cython import bint, cast, inline, int, void
from cython import pointer as ptr
from cython.cimports import c_api as c
from cython.cimports.c_api import (
    BOOL,
    DWORD,
    HANDLE,
    LONG,
    POINT,
    RECT,
    WINDOWINFO,
    WINDOWPLACEMENT,
)
from cython.cimports.freedirect.desktop.window.geometry import (
    client_point_to_real,
    find_subclassed_window,
    has_virtual_screen,
    is_child,
    is_game_window,
    rect_in_parent,
    scaling_role,
    screen_point_to_real,
    virtual_client_rect,
    virtual_client_size,
    virtual_screen_rect,
    virtual_window_rect,
)
from cython.cimports.freedirect.desktop.window.update_region import add_update_rect
from cython.cimports.freedirect.pixels.rect import contains, is_empty, offset_rect


def hook_get_client_rect(window: HANDLE, rect: ptr[RECT]) -> BOOL:
    if not c.GetClientRect(window, rect):
        return False
    if _is_virtual_desktop_window(window):
        rect[0] = virtual_screen_rect()
    elif scaling_role(window):
        size: POINT = virtual_client_size(window)
        rect[0] = RECT(0, 0, size.x, size.y)
    return True


def hook_get_window_rect(window: HANDLE, rect: ptr[RECT]) -> BOOL:
    if not c.GetWindowRect(window, rect):
        return False
    if _is_virtual_desktop_window(window):
        rect[0] = virtual_screen_rect()
    elif c.game_window.handle:
        rect[0] = virtual_window_rect(window)
    return True


def hook_map_window_points(source: HANDLE, dest: HANDLE, points: ptr[POINT], count: DWORD) -> int:
    if not c.game_window.handle:
        return c.MapWindowPoints(source, dest, points, count)
    source_client: RECT = virtual_client_rect(source) if source else RECT(0, 0, 0, 0)
    dest_client: RECT = virtual_client_rect(dest) if dest else RECT(0, 0, 0, 0)
    for index in range(count if points else 0):
        points[index].x += source_client.left - dest_client.left
        points[index].y += source_client.top - dest_client.top
    return (source_client.left - dest_client.left) & 0xFFFF | (
        source_client.top - dest_client.top
    ) << 16


def hook_client_to_screen(window: HANDLE, point: ptr[POINT]) -> BOOL:
    if not c.game_window.handle or not point or not c.IsWindow(window):
        return c.ClientToScreen(window, point)
    hook_map_window_points(window, 0, point, 1)
    return True


def hook_screen_to_client(window: HANDLE, point: ptr[POINT]) -> BOOL:
    if not c.game_window.handle or not point or not c.IsWindow(window):
        return c.ScreenToClient(window, point)
    hook_map_window_points(0, window, point, 1)
    return True


def hook_window_from_point(point: POINT) -> HANDLE:
    return c.WindowFromPoint(screen_point_to_real(point))


def hook_child_window_from_point(parent: HANDLE, point: POINT) -> HANDLE:
    return c.ChildWindowFromPoint(parent, client_point_to_real(parent, point))


def hook_child_window_from_point_ex(parent: HANDLE, point: POINT, flags: DWORD) -> HANDLE:
    return c.ChildWindowFromPointEx(parent, client_point_to_real(parent, point), flags)


def hook_real_child_window_from_point(parent: HANDLE, point: POINT) -> HANDLE:
    return c.RealChildWindowFromPoint(parent, client_point_to_real(parent, point))


def hook_get_window_info(window: HANDLE, info: ptr[WINDOWINFO]) -> BOOL:
    if not c.GetWindowInfo(window, info):
        return False
    hook_get_window_rect(window, addr(info.rcWindow))
    hook_get_client_rect(window, addr(info.rcClient))
    hook_map_window_points(window, 0, cast(ptr[POINT], addr(info.rcClient)), 2)
    if window == c.game_window.handle:
        info.dwStyle = info.dwStyle & ~c.GAME_WINDOW_FRAME_STYLES | c.game_window.virtual_style
    return True


def hook_get_window_placement(window: HANDLE, placement: ptr[WINDOWPLACEMENT]) -> BOOL:
    if not c.GetWindowPlacement(window, placement):
        return False
    if scaling_role(window):
        placement.rcNormalPosition = rect_in_parent(window, virtual_window_rect(window))
        if window == c.game_window.handle and placement.showCmd == c.SW_MAXIMIZE:
            placement.showCmd = c.SW_SHOWNORMAL
    return True


def hook_set_window_placement(window: HANDLE, placement: ptr[WINDOWPLACEMENT]) -> BOOL:
    if not placement or not scaling_role(window):
        return c.SetWindowPlacement(window, placement)
    rect: RECT = placement.rcNormalPosition
    hook_move_window(
        window, rect.left, rect.top, rect.right - rect.left, rect.bottom - rect.top, True
    )
    hook_show_window(window, placement.showCmd)
    return True


def hook_show_window(window: HANDLE, show_command: int) -> BOOL:
    return c.ShowWindow(window, _emulate_maximize(window, show_command))


def hook_show_window_async(window: HANDLE, show_command: int) -> BOOL:
    return c.ShowWindowAsync(window, _emulate_maximize(window, show_command))


def hook_set_window_pos(
    window: HANDLE, insert_after: LONG, x: int, y: int, width: int, height: int, flags: DWORD
) -> BOOL:
    no_move_or_size: DWORD = c.SWP_NOMOVE | c.SWP_NOSIZE
    # Only CreateWindow understands CW_USEDEFAULT. SetWindowPos would put the window off screen.
    if x == cast(int, c.CW_USEDEFAULT):
        flags |= c.SWP_NOMOVE
    if not c.game_window.handle:
        return c.SetWindowPos(window, insert_after, x, y, width, height, flags)
    if window == c.game_window.handle:
        _move_game_window(_requested_rect(c.game_window.virtual_rect, x, y, width, height, flags))
        if insert_after == c.HWND_TOPMOST:  # other programs must be able to come in front
            flags |= c.SWP_NOZORDER
    elif not scaling_role(window):
        # A window is scaled when it is shown, so move it before showing it.
        if not flags & c.SWP_NOMOVE:
            c.SetPropA(window, b"freedirect.placed", True)  # so that we do not centre the window
        result: BOOL = c.SetWindowPos(
            window, insert_after, x, y, width, height, flags & ~c.SWP_SHOWWINDOW
        )
        if not flags & c.SWP_SHOWWINDOW:
            return result
    elif flags & no_move_or_size != no_move_or_size:
        old_rect: RECT = (
            find_subclassed_window(window).virtual_rect
            if is_child(window)
            else virtual_window_rect(window)
        )
        new_rect: RECT = _requested_rect(old_rect, x, y, width, height, flags)
        # A needless move would repaint, and some games position their windows whenever they paint.
        if not _rects_equal(new_rect, old_rect):
            _move_child_window(window, new_rect)
    return c.SetWindowPos(window, insert_after, 0, 0, 0, 0, flags | no_move_or_size)


def hook_move_window(
    window: HANDLE, x: int, y: int, width: int, height: int, repaint: BOOL
) -> BOOL:
    flags: DWORD = c.SWP_NOZORDER | c.SWP_NOACTIVATE | (0 if repaint else c.SWP_NOREDRAW)
    return hook_set_window_pos(window, 0, x, y, width, height, flags)


def hook_defer_window_pos(
    batch: HANDLE,
    window: HANDLE,
    insert_after: LONG,
    x: int,
    y: int,
    width: int,
    height: int,
    flags: DWORD,
) -> HANDLE:
    if not c.game_window.handle:
        return c.DeferWindowPos(batch, window, insert_after, x, y, width, height, flags)
    return batch if hook_set_window_pos(window, insert_after, x, y, width, height, flags) else 0


def _emulate_maximize(window: HANDLE, show_command: int) -> int:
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
        hook_move_window(window, 0, 0, c.virtual_mode.width, c.virtual_mode.height, True)
    return c.SW_RESTORE if c.IsIconic(window) else c.SW_SHOW


def _move_child_window(window: HANDLE, rect: RECT) -> void:
    if scaling_role(window) == c.ROLE_IN_PRIMARY:
        add_update_rect(c.GetAncestor(window, c.GA_PARENT), virtual_window_rect(window), True)
    find_subclassed_window(window).virtual_rect = rect
    add_update_rect(window, c.game_window.visible_rect, True)
    c.on_game_moved_window(window)


def _move_game_window(rect: RECT) -> void:
    """Set the game window's virtual rectangle. A windowed game's image moves with it."""
    window: HANDLE = c.game_window.handle
    if _rects_equal(rect, c.game_window.virtual_rect):
        return
    c.game_window.virtual_rect = rect
    if not c.game_window.is_exclusive:
        border: RECT = RECT(0, 0, 0, 0)
        style: DWORD = (
            c.GetWindowLongW(window, c.GWL_STYLE) & ~c.GAME_WINDOW_FRAME_STYLES
            | c.game_window.virtual_style
        )
        ex_style: DWORD = c.GetWindowLongW(window, c.GWL_EXSTYLE)
        c.AdjustWindowRectEx(addr(border), style, c.GetMenu(window) != 0, ex_style)
        rect = RECT(
            rect.left - border.left,
            rect.top - border.top,
            rect.right - border.right,
            rect.bottom - border.bottom,
        )
        if not is_empty(rect):
            c.game_window.visible_rect = rect
            c.on_virtual_rect_changed()


@inline
def _requested_rect(rect: RECT, x: int, y: int, width: int, height: int, flags: DWORD) -> RECT:
    if not flags & c.SWP_NOMOVE:
        rect = offset_rect(rect, _clamp(x, -0x8000) - rect.left, _clamp(y, -0x8000) - rect.top)
    if not flags & c.SWP_NOSIZE:
        rect.right, rect.bottom = rect.left + _clamp(width, 0), rect.top + _clamp(height, 0)
    return rect


@inline
def _rects_equal(a: RECT, b: RECT) -> bint:
    return contains(a, b) and contains(b, a)


@inline
def _clamp(coordinate: int, minimum: int) -> int:
    """Clamp a coordinate to 16 bits, as Windows does."""
    return min(max(coordinate, minimum), 0x7FFF)


@inline
def _is_virtual_desktop_window(window: HANDLE) -> bint:
    return c.virtual_mode.is_set and window == c.GetDesktopWindow()
