"""Converts the places of what Windows draws on the real desktop: menus, bars and the caret."""

import cython
from cython.cimports import table as c
from cython.cimports.freedirect.desktop.geometry import (
    area_from_window,
    area_to_window,
    role_of,
    to_desktop,
    to_game,
)
from cython.cimports.table import (
    BOOL,
    COMBOBOXINFO,
    DWORD,
    GUITHREADINFO,
    HANDLE,
    LONG,
    POINT,
    RECT,
)

# The window that the game has last given a caret to.
_caret_owner = cython.declare(HANDLE, 0)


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
    point: POINT = to_desktop(POINT(x, y))
    return c.TrackPopupMenu(menu, flags, point.x, point.y, reserved, window, area)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def hook_track_popup_menu_ex(
    menu: HANDLE, flags: DWORD, x: cython.int, y: cython.int, window: HANDLE, spared: cython.p_void
) -> BOOL:
    point: POINT = to_desktop(POINT(x, y))
    return c.TrackPopupMenuEx(menu, flags, point.x, point.y, window, spared)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def hook_menu_item_from_point(window: HANDLE, menu: HANDLE, point: POINT) -> cython.int:
    return c.MenuItemFromPoint(window, menu, to_desktop(point))


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def hook_get_menu_item_rect(
    window: HANDLE, menu: HANDLE, item: DWORD, area: cython.pointer[RECT]
) -> BOOL:
    return c.GetMenuItemRect(window, menu, item, area) and _convert_area(area)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def hook_get_menu_bar_info(
    window: HANDLE, kind: LONG, item: LONG, info: cython.pointer[DWORD]
) -> BOOL:
    """The struct of each kind of bar has its size first, and then its rectangle."""
    return c.GetMenuBarInfo(window, kind, item, info) and _convert_area(info + 1)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def hook_get_scroll_bar_info(window: HANDLE, kind: LONG, info: cython.pointer[DWORD]) -> BOOL:
    return c.GetScrollBarInfo(window, kind, info) and _convert_area(info + 1)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def hook_get_title_bar_info(window: HANDLE, info: cython.pointer[DWORD]) -> BOOL:
    return c.GetTitleBarInfo(window, info) and _convert_area(info + 1)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def hook_get_combo_box_info(window: HANDLE, info: cython.pointer[COMBOBOXINFO]) -> BOOL:
    if not c.GetComboBoxInfo(window, info):
        return False
    if role_of(window):
        info.rcItem = area_from_window(window, info.rcItem)
        info.rcButton = area_from_window(window, info.rcButton)
    return True


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def hook_get_gui_thread_info(thread: DWORD, info: cython.pointer[GUITHREADINFO]) -> BOOL:
    if not c.GetGUIThreadInfo(thread, info):
        return False
    if role_of(info.hwndCaret):
        info.rcCaret = area_from_window(info.hwndCaret, info.rcCaret)
    return True


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def hook_create_caret(
    window: HANDLE, bitmap: HANDLE, width: cython.int, height: cython.int
) -> BOOL:
    global _caret_owner
    _caret_owner = window
    size: RECT = RECT(0, 0, width, height)
    if _is_caret_scaled():
        size = area_to_window(window, size)
    return c.CreateCaret(window, bitmap, size.right - size.left, size.bottom - size.top)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def hook_set_caret_pos(x: cython.int, y: cython.int) -> BOOL:
    place: RECT = RECT(x, y, x, y)
    if _is_caret_scaled():
        place = area_to_window(_caret_owner, place)
    return c.SetCaretPos(place.left, place.top)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def hook_get_caret_pos(point: cython.pointer[POINT]) -> BOOL:
    if not c.GetCaretPos(point):
        return False
    if _is_caret_scaled():
        place: RECT = area_from_window(_caret_owner, RECT(point.x, point.y, point.x, point.y))
        point[0] = POINT(place.left, place.top)
    return True


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _is_caret_scaled() -> cython.bint:
    return role_of(_caret_owner) != c.ROLE_NONE


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _convert_area(address: cython.p_void) -> BOOL:
    """Convert a RECT from the desktop's pixels to the game's, in place. Return True."""
    area = cython.cast(cython.pointer[RECT], address)
    first: POINT = to_game(POINT(area.left, area.top))
    last: POINT = to_game(POINT(area.right, area.bottom))
    area[0] = RECT(first.x, first.y, last.x, last.y)
    return True
