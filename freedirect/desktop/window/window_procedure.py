"""This module has the window procedure with which we subclass the game's windows.

It is compiled, so that the game's own procedure seldom runs with Python frames on the stack. The
game window is the one in which we show the game's image, scaled. Virtual coordinates are those of
the display mode that the game sees. A window's role (see ROLE in `state.desktop`) says how it is
scaled. A frame is a window's border and title bar.
"""

import cython
from cython import NULL, bint, cast, declare, inline, int, void
from cython import address as addr
from cython import pointer as ptr
from cython.cimports import c_api as c
from cython.cimports.c_api import (
    BOOL,
    DRAWITEMSTRUCT,
    DWORD,
    HANDLE,
    LONG,
    POINT,
    RECT,
    UINT_PTR,
    WINDOWPOS,
    GdiCall,
    SubclassedWindow,
    WindowMessage,
    mouse,
)
from cython.cimports.freedirect.desktop.gdi.redirection import begin_gdi_call, end_gdi_call
from cython.cimports.freedirect.desktop.input.cursor import update_cursor_clip
from cython.cimports.freedirect.desktop.input.device_methods import update_mouse_capture
from cython.cimports.freedirect.desktop.present.dirty_rects import request_repaint
from cython.cimports.freedirect.desktop.window.geometry import (
    client_rect_to_real,
    client_rect_to_virtual,
    find_subclassed_window,
    fit_viewport,
    is_child,
    pack_point,
    real_client_rect,
    rect_in_parent,
    scaling_role,
    screen_point_to_virtual,
    unpack_point,
    virtual_client_rect,
    virtual_client_size,
    virtual_window_rect,
)
from cython.cimports.freedirect.desktop.window.update_region import (
    add_update_rect,
    clip_to_update_region,
)
from cython.cimports.freedirect.pixels.rect import intersect_rects, is_empty, offset_rect

# This coordinate lies beyond the edge of any window.
MAX_COORDINATE = declare(cython.const[int], 0x7FFF)
IDC_ARROW = declare(cython.const[int], 32512)


def window_procedure_ansi(window: HANDLE, message: DWORD, wparam: DWORD, lparam: LONG) -> LONG:
    return _dispatch(WindowMessage(False, 0, window, message, wparam, lparam))


def window_procedure_wide(window: HANDLE, message: DWORD, wparam: DWORD, lparam: LONG) -> LONG:
    return _dispatch(WindowMessage(True, 0, window, message, wparam, lparam))


def subclass_window(window: HANDLE) -> ptr[SubclassedWindow]:
    """Put our procedure in front of the window's. Return its entry, or null if none is free."""
    c.enter_lock(c.handle_lock)  # the lock of the COM handle table also guards `subclassed`
    entry: ptr[SubclassedWindow] = find_subclassed_window(window)
    is_new: bint = entry == NULL
    if is_new and not find_subclassed_window(0) and c.subclassed.count < c.SUBCLASSED_WINDOWS_MAX:
        c.subclassed.count += 1
    entry = entry if entry else find_subclassed_window(0)
    if is_new and entry:
        entry.role = c.ROLE_UNSCALED
        entry.is_transparent = False
        entry.update_rect = RECT(0, 0, 0, 0)
        entry.window = window
    c.exit_lock(c.handle_lock)
    if is_new and entry and c.IsWindowUnicode(window):
        entry.procedure = c.GetWindowLongW(window, c.GWL_WNDPROC)
        c.SetWindowLongW(window, c.GWL_WNDPROC, c.window_procedure_wide_address)
    elif is_new and entry:
        entry.procedure = c.GetWindowLongA(window, c.GWL_WNDPROC)
        c.SetWindowLongA(window, c.GWL_WNDPROC, c.window_procedure_ansi_address)
    return entry


def has_game_defined_class(window: HANDLE) -> BOOL:
    """Return whether the game, or a library that works for it, implements the window's class.

    The common controls register their classes under the program's module, so the class's window
    procedure is checked too.
    """
    module: HANDLE = c.GetClassLongW(window, c.GCL_HMODULE)
    is_wide: bint = c.IsWindowUnicode(window)
    procedure: UINT_PTR = (
        c.GetClassLongW(window, c.GCL_WNDPROC)
        if is_wide
        else c.GetClassLongA(window, c.GCL_WNDPROC)
    )
    is_game_module: bint = module != 0 and c.module_kind_at(module) & c.MODULE_GAME_WINDOWS != 0
    return is_game_module and c.module_kind_at(procedure) != c.MODULE_CONTROLS


def virtual_lparam(window: HANDLE, message: DWORD, wparam: DWORD, lparam: LONG) -> LONG:
    """Return the lParam of a message to a scaled window, in virtual coordinates."""
    if message == c.WM_SIZE and wparam != c.SIZE_MINIMIZED:
        return pack_point(virtual_client_size(window))
    if message == c.WM_MOVE:
        rect: RECT = rect_in_parent(window, virtual_client_rect(window))
        return pack_point(POINT(rect.left, rect.top))
    if message == c.WM_CONTEXTMENU and lparam != -1:
        return pack_point(screen_point_to_virtual(unpack_point(c.GetMessagePos())))
    return lparam


def _dispatch(call: WindowMessage) -> LONG:
    entry: ptr[SubclassedWindow] = find_subclassed_window(call.window)
    if not entry:
        return _call_default_procedure(call)
    call.procedure = entry.procedure
    if call.message in (c.WM_ENTERMENULOOP, c.WM_ENTERSIZEMOVE):
        c.game_window.in_modal_loop = True
    elif call.message in (c.WM_EXITMENULOOP, c.WM_EXITSIZEMOVE):
        c.game_window.in_modal_loop = False
    elif call.message == c.WM_SYSCOMMAND and call.wparam & 0xFFF0 == c.SC_CLOSE:
        # A game may open a dialog before the click on the frame ends.
        c.game_window.in_modal_loop = False
    if not scaling_role(call.window) and not entry.is_transparent and _is_being_shown(call):
        c.on_window_shown(call.window)
    result: LONG
    if entry.is_transparent and c.game_window.handle:
        result = _handle_transparent_control(call)
    elif not scaling_role(call.window):
        result = _call_game_procedure(call)
    elif call.window == c.game_window.handle:
        result = _handle_game_window(call)
    else:
        result = _handle_child_window(call, entry)
    if call.message == c.WM_PAINT and scaling_role(call.window) in (
        c.ROLE_IN_PRIMARY,
        c.ROLE_DIALOG,
    ):
        _finish_painting(entry)
        _print_controls_of(call.window)
    if (
        call.message == c.WM_WINDOWPOSCHANGED
        and c.virtual_mode.is_set
        and not is_child(call.window)
    ):
        flags: DWORD = cast(ptr[WINDOWPOS], call.lparam).flags
        if flags & (c.SWP_SHOWWINDOW | c.SWP_HIDEWINDOW) and not c.game_window.is_restyling:
            c.main_window_changed()
    if call.message == c.WM_NCDESTROY and entry.window == call.window:
        entry.window = 0
        if call.window == c.game_window.handle:
            c.game_window.handle = 0
            update_cursor_clip()
    return result


def _is_being_shown(call: WindowMessage) -> bint:
    if not (c.game_window.handle or c.output_windows.count):
        return False
    if call.message == c.WM_WINDOWPOSCHANGING:
        return cast(ptr[WINDOWPOS], call.lparam).flags & c.SWP_SHOWWINDOW != 0
    if call.message == c.WM_MOVE:  # an edit box can be visible without a message that shows it
        return c.IsWindowVisible(call.window)
    return call.message == c.WM_SHOWWINDOW and call.wparam != 0


def _handle_transparent_control(call: WindowMessage) -> LONG:
    """Draw the control into the primary surface. Its real window stays unscaled and unseen."""
    if call.message == c.WM_ERASEBKGND:
        return True
    if call.message == c.WM_PAINT:
        c.ValidateRect(call.window, NULL)
    result: LONG = 0 if call.message == c.WM_PAINT else _call_game_procedure(call)
    if call.message in (c.WM_PAINT, c.WM_SETTEXT, c.WM_ENABLE):
        _print_control(call.window)
        request_repaint()  # WM_SETTEXT and WM_ENABLE draw on the real window at once
    return result


def _print_controls_of(parent: HANDLE) -> void:
    for index in range(c.subclassed.count):
        window: HANDLE = c.subclassed.windows[index].window
        if (
            c.subclassed.windows[index].is_transparent
            and window
            and c.GetAncestor(window, c.GA_PARENT) == parent
        ):
            _print_control(window)


def _print_control(window: HANDLE) -> void:
    """Draw a transparent control into the primary surface with WM_PRINTCLIENT.

    A control clips to its own size at the DC's origin, so it draws on a copy of its background.
    """
    parent: HANDLE = c.GetAncestor(window, c.GA_PARENT)
    rect: RECT = rect_in_parent(window, virtual_client_rect(window))
    width, height = rect.right - rect.left, rect.bottom - rect.top
    dc: HANDLE = c.GetDCEx(parent, 0, c.DCX_CACHE)
    gdi_call = declare(GdiCall)
    if c.IsWindowVisible(window) and begin_gdi_call(addr(gdi_call), dc, 0, 0):
        memory_dc: HANDLE = c.CreateCompatibleDC(gdi_call.dc)
        bitmap: HANDLE = c.CreateCompatibleBitmap(gdi_call.dc, width, height)
        c.SelectObject(memory_dc, bitmap)
        c.BitBlt(memory_dc, 0, 0, width, height, gdi_call.dc, rect.left, rect.top, c.SRCCOPY)
        result = declare(LONG)
        c.SendMessageTimeoutW(
            window, c.WM_PRINTCLIENT, memory_dc, c.PRF_CLIENT, 0, 1000, addr(result)
        )
        c.BitBlt(gdi_call.dc, rect.left, rect.top, width, height, memory_dc, 0, 0, c.SRCCOPY)
        c.DeleteDC(memory_dc)
        c.DeleteObject(bitmap)
        end_gdi_call(addr(gdi_call))
    c.ReleaseDC(parent, dc)


def _handle_game_window(call: WindowMessage) -> LONG:
    message: DWORD = call.message
    result: LONG
    if message == c.WM_SETCURSOR:
        # While the cursor is free, a game that reads DirectInput does not move its own cursor.
        needs_arrow: bint = mouse.is_cursor_free and mouse.uses_direct_input
        _force_cursor_visible(
            needs_arrow or (c.game_window.is_windowed and (call.lparam & 0xFFFF) != c.HTCLIENT)
        )
        if needs_arrow and (call.lparam & 0xFFFF) == c.HTCLIENT:
            c.SetCursor(c.LoadCursorW(0, IDC_ARROW))
            return True
    elif message == c.WM_ACTIVATE:
        mouse.is_window_active = (call.wparam & 0xFFFF) != 0
        # The player must be able to drag the frame, so in a window only a click locks the cursor.
        mouse.is_cursor_free = (
            c.game_window.is_windowed
            and c.game_window.is_exclusive
            and (mouse.is_cursor_free or not mouse.is_window_active)
        )
        update_mouse_capture()
        mouse.is_exclusive &= mouse.is_window_active  # DirectInput unacquires the mouse by itself
    elif message == c.WM_ACTIVATEAPP and call.wparam and c.game_window.is_exclusive:
        c.game_window.virtual_rect = c.game_window.visible_rect
    elif message == c.WM_WINDOWPOSCHANGED:
        _update_viewport()

    if _should_hide_message(call):
        return _call_default_procedure(call) if message == c.WM_ACTIVATE else 0
    if c.game_window.is_windowed and _is_frame_message(call):
        was_in_modal_loop: int = c.game_window.in_modal_loop
        c.game_window.in_modal_loop = True
        result = _call_default_procedure(call)
        c.game_window.in_modal_loop = was_in_modal_loop
        return result
    if not c.game_window.is_windowed and message in (c.WM_NCCALCSIZE, c.WM_NCPAINT):
        return 0  # a borderless window has no room for a frame or a menu
    if not c.game_window.is_windowed and message == c.WM_NCHITTEST:
        return c.HTCLIENT
    if message == c.WM_ERASEBKGND and c.game_window.is_exclusive and c.primary.image.plane.pixels:
        request_repaint()
        return True

    result = _forward_in_virtual_coordinates(call)
    if call.window != c.game_window.handle:
        return result
    if (
        message == c.WM_WINDOWPOSCHANGING
        and not c.game_window.is_windowed
        and not c.IsIconic(call.window)
    ):
        _set_position(cast(ptr[WINDOWPOS], call.lparam), c.game_window.monitor_rect)
    if message in (c.WM_PAINT, c.WM_ERASEBKGND):
        request_repaint()
    return result


def _handle_child_window(call: WindowMessage, entry: ptr[SubclassedWindow]) -> LONG:
    role: int = entry.role
    if role == c.ROLE_CONTROL and call.message == c.WM_GETFONT:
        return entry.font
    if role == c.ROLE_CONTROL and call.message == c.WM_SETFONT:
        entry.font = call.wparam
        call.wparam = c.scaled_font(call.window)
    if role == c.ROLE_IN_PRIMARY and call.message == c.WM_WINDOWPOSCHANGING:
        flags: DWORD = cast(ptr[WINDOWPOS], call.lparam).flags
        if flags & c.SWP_HIDEWINDOW:
            # The window's pixels are in the primary surface, so what was under it must be redrawn.
            add_update_rect(
                c.GetAncestor(call.window, c.GA_PARENT), virtual_window_rect(call.window), True
            )
        elif flags & c.SWP_SHOWWINDOW or not flags & c.SWP_NOZORDER:
            add_update_rect(call.window, c.game_window.visible_rect, True)
    if call.message == c.WM_GETMINMAXINFO:  # the game's limits are in virtual pixels
        return _call_default_procedure(call)
    if call.message == c.WM_WINDOWPOSCHANGED and not is_child(call.window):
        c.on_window_resized(call.window)
    if call.message == c.WM_ERASEBKGND and is_empty(
        clip_to_update_region(call.window, RECT(0, 0, MAX_COORDINATE, MAX_COORDINATE))
    ):
        request_repaint()
        return True
    result: LONG = (
        _call_game_procedure(call)
        if role == c.ROLE_CONTROL
        else _forward_in_virtual_coordinates(call)
    )
    if call.message == c.WM_WINDOWPOSCHANGED or (
        role == c.ROLE_IN_PRIMARY and call.message in (c.WM_PAINT, c.WM_ERASEBKGND)
    ):
        request_repaint()
    return result


def _finish_painting(entry: ptr[SubclassedWindow]) -> void:
    """Validate the letterbox bars, which the game does not know of, or WM_PAINT never stops."""
    window: HANDLE = entry.window
    if c.GetUpdateRect(window, NULL, False):
        size: POINT = virtual_client_size(window)
        client: RECT = virtual_client_rect(window)
        viewport: RECT = client_rect_to_real(
            window,
            intersect_rects(
                RECT(0, 0, size.x, size.y), offset_rect(client, -client.left, -client.top)
            ),
        )
        _validate(window, RECT(0, 0, MAX_COORDINATE, viewport.top))
        _validate(window, RECT(0, 0, viewport.left, MAX_COORDINATE))
        _validate(window, RECT(viewport.right, 0, MAX_COORDINATE, MAX_COORDINATE))
        _validate(window, RECT(0, viewport.bottom, MAX_COORDINATE, MAX_COORDINATE))
    if not c.GetUpdateRect(window, NULL, False):
        entry.update_rect = RECT(0, 0, 0, 0)


def _validate(window: HANDLE, rect: RECT) -> void:
    c.ValidateRect(window, addr(rect))


def _forward_in_virtual_coordinates(call: WindowMessage) -> LONG:
    position: WINDOWPOS
    call.lparam = virtual_lparam(call.window, call.message, call.wparam, call.lparam)
    if call.message == c.WM_SIZE and call.wparam != c.SIZE_MINIMIZED:
        call.wparam = c.SIZE_RESTORED
    elif call.message == c.WM_WINDOWPOSCHANGED:
        position = cast(ptr[WINDOWPOS], call.lparam)[0]
        _set_position(addr(position), rect_in_parent(call.window, virtual_window_rect(call.window)))
        call.lparam = cast(LONG, addr(position))
    elif call.message == c.WM_DRAWITEM and call.lparam:
        return _draw_item(call)
    return _call_game_procedure(call)


def _draw_item(call: WindowMessage) -> LONG:
    """Send WM_DRAWITEM with a virtual rectangle and the unscaled font, since the DC is scaled."""
    item: DRAWITEMSTRUCT = cast(ptr[DRAWITEMSTRUCT], call.lparam)[0]
    control: HANDLE = c.WindowFromDC(item.hDC)
    if scaling_role(control) != c.ROLE_CONTROL:
        return _call_game_procedure(call)
    item.rcItem = client_rect_to_virtual(control, item.rcItem)
    call.lparam = cast(LONG, addr(item))
    font: HANDLE = find_subclassed_window(control).font or c.GetStockObject(c.SYSTEM_FONT)
    font = c.SelectObject(item.hDC, font)
    result: LONG = _call_game_procedure(call)
    c.SelectObject(item.hDC, font)
    return result


def _is_frame_message(call: WindowMessage) -> bint:
    """Return whether the message operates the frame that we have given the game window.

    These messages bypass the game, which does not expect them, or refuses them to stay in place.
    """
    if call.message == c.WM_SYSCOMMAND:
        return call.wparam & 0xFFF0 in (
            c.SC_SIZE,
            c.SC_MOVE,
            c.SC_MINIMIZE,
            c.SC_MAXIMIZE,
            c.SC_RESTORE,
        )
    if call.message == c.WM_SETCURSOR:
        return (call.lparam & 0xFFFF) != c.HTCLIENT
    return c.WM_NCMOUSEMOVE <= call.message <= c.WM_NCMBUTTONDBLCLK or call.message in (
        c.WM_GETMINMAXINFO,
        c.WM_MOVING,
        c.WM_NCACTIVATE,
        c.WM_NCCALCSIZE,
        c.WM_NCHITTEST,
        c.WM_NCPAINT,
        c.WM_SIZING,
        c.WM_WINDOWPOSCHANGING,
    )


def _should_hide_message(call: WindowMessage) -> bint:
    """Return whether to hide the message from the game."""
    if call.message == c.WM_SYSCOMMAND:
        # Alt alone would stop the game in a menu that only our frame has.
        opens_menu: bint = call.wparam & 0xFFF0 == c.SC_KEYMENU and not call.lparam
        return opens_menu and not (c.game_window.is_windowed and c.GetMenu(call.window))
    if not c.game_window.always_seems_active:
        return False
    if call.message == c.WM_SIZE:
        return call.wparam == c.SIZE_MINIMIZED
    if call.message in (c.WM_ACTIVATE, c.WM_KILLFOCUS):
        # The game is still told when the focus goes to another of its own windows.
        other_window: HANDLE = call.lparam if call.message == c.WM_ACTIVATE else call.wparam
        return not other_window and (call.message == c.WM_KILLFOCUS or not mouse.is_window_active)
    return call.message == c.WM_ACTIVATEAPP and not call.wparam


def _update_viewport() -> void:
    rect: RECT = real_client_rect(c.game_window.handle)
    if not is_empty(rect) and not c.IsIconic(c.game_window.handle):
        c.game_window.viewport = fit_viewport(rect.right - rect.left, rect.bottom - rect.top)
        c.on_game_window_moved()
    update_cursor_clip()
    request_repaint()


def _force_cursor_visible(is_forced: bint) -> void:
    """Show a cursor that the game has hidden, so that it is seen on our frame, or undo that."""
    if is_forced and not mouse.show_cursor_calls:
        mouse.show_cursor_calls = 1
        while c.ShowCursor(True) < 0 and mouse.show_cursor_calls < 1000:
            mouse.show_cursor_calls += 1
    while mouse.show_cursor_calls and not is_forced:
        c.ShowCursor(False)
        mouse.show_cursor_calls -= 1


@inline
def _set_position(position: ptr[WINDOWPOS], rect: RECT) -> void:
    position.x, position.y = rect.left, rect.top
    position.cx, position.cy = rect.right - rect.left, rect.bottom - rect.top


def _call_game_procedure(call: WindowMessage) -> LONG:
    if call.is_unicode:
        return c.CallWindowProcW(
            call.procedure, call.window, call.message, call.wparam, call.lparam
        )
    return c.CallWindowProcA(call.procedure, call.window, call.message, call.wparam, call.lparam)


def _call_default_procedure(call: WindowMessage) -> LONG:
    if call.is_unicode:
        return c.DefWindowProcW(call.window, call.message, call.wparam, call.lparam)
    return c.DefWindowProcA(call.window, call.message, call.wparam, call.lparam)
