"""These hooks convert the coordinates of what Windows itself draws: menus, bars and the caret.

Virtual coordinates are those of the display mode that the game sees. `scaling_role` is 0 for a
window that we do not scale.
"""

from cython import bint, cast, declare, inline, int, p_void
from cython import pointer as ptr
from cython.cimports import c_api as c
from cython.cimports.c_api import (
    BOOL,
    COMBOBOXINFO,
    DWORD,
    GUITHREADINFO,
    HANDLE,
    LONG,
    POINT,
    RECT,
)
from cython.cimports.freedirect.desktop.window.geometry import (
    client_point_to_real,
    client_rect_to_real,
    client_rect_to_virtual,
    scaling_role,
    screen_point_to_real,
    screen_point_to_virtual,
)

# This is the window for which the game last created a caret.
_caret_owner = declare(HANDLE, 0)


def hook_track_popup_menu(
    menu: HANDLE, flags: DWORD, x: int, y: int, reserved: int, window: HANDLE, rect: ptr[RECT]
) -> BOOL:
    point: POINT = screen_point_to_real(POINT(x, y))
    return c.TrackPopupMenu(menu, flags, point.x, point.y, reserved, window, rect)


def hook_track_popup_menu_ex(
    menu: HANDLE, flags: DWORD, x: int, y: int, window: HANDLE, params: p_void
) -> BOOL:
    point: POINT = screen_point_to_real(POINT(x, y))
    return c.TrackPopupMenuEx(menu, flags, point.x, point.y, window, params)


def hook_menu_item_from_point(window: HANDLE, menu: HANDLE, point: POINT) -> int:
    return c.MenuItemFromPoint(window, menu, screen_point_to_real(point))


def hook_get_menu_item_rect(window: HANDLE, menu: HANDLE, item: DWORD, rect: ptr[RECT]) -> BOOL:
    return c.GetMenuItemRect(window, menu, item, rect) and _convert_rect(rect)


def hook_get_menu_bar_info(window: HANDLE, object_id: LONG, item: LONG, info: ptr[DWORD]) -> BOOL:
    """Convert the bar's rectangle. In the struct of every kind of bar, it follows `cbSize`."""
    return c.GetMenuBarInfo(window, object_id, item, info) and _convert_rect(info + 1)


def hook_get_scroll_bar_info(window: HANDLE, object_id: LONG, info: ptr[DWORD]) -> BOOL:
    return c.GetScrollBarInfo(window, object_id, info) and _convert_rect(info + 1)


def hook_get_title_bar_info(window: HANDLE, info: ptr[DWORD]) -> BOOL:
    return c.GetTitleBarInfo(window, info) and _convert_rect(info + 1)


def hook_get_combo_box_info(window: HANDLE, info: ptr[COMBOBOXINFO]) -> BOOL:
    if not c.GetComboBoxInfo(window, info):
        return False
    if scaling_role(window):
        info.rcItem = client_rect_to_virtual(window, info.rcItem)
        info.rcButton = client_rect_to_virtual(window, info.rcButton)
    return True


def hook_get_gui_thread_info(thread: DWORD, info: ptr[GUITHREADINFO]) -> BOOL:
    if not c.GetGUIThreadInfo(thread, info):
        return False
    if scaling_role(info.hwndCaret):
        info.rcCaret = client_rect_to_virtual(info.hwndCaret, info.rcCaret)
    return True


def hook_create_caret(window: HANDLE, bitmap: HANDLE, width: int, height: int) -> BOOL:
    global _caret_owner
    _caret_owner = window
    size: RECT = RECT(0, 0, width, height)
    if _is_caret_scaled():
        size = client_rect_to_real(window, size)
    return c.CreateCaret(window, bitmap, size.right - size.left, size.bottom - size.top)


def hook_set_caret_pos(x: int, y: int) -> BOOL:
    point: POINT = client_point_to_real(_caret_owner, POINT(x, y))
    return c.SetCaretPos(point.x, point.y)


def hook_get_caret_pos(point: ptr[POINT]) -> BOOL:
    if not c.GetCaretPos(point):
        return False
    if _is_caret_scaled():
        rect: RECT = client_rect_to_virtual(_caret_owner, RECT(point.x, point.y, point.x, point.y))
        point[0] = POINT(rect.left, rect.top)
    return True


@inline
def _is_caret_scaled() -> bint:
    return scaling_role(_caret_owner) != c.ROLE_UNSCALED


def _convert_rect(data: p_void) -> BOOL:
    """Convert a RECT from real coordinates to virtual ones, in place. Return True."""
    rect = cast(ptr[RECT], data)
    top_left: POINT = screen_point_to_virtual(POINT(rect.left, rect.top))
    bottom_right: POINT = screen_point_to_virtual(POINT(rect.right, rect.bottom))
    rect[0] = RECT(top_left.x, top_left.y, bottom_right.x, bottom_right.y)
    return True
