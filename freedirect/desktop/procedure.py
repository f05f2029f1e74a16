"""The window procedure that stands in front of the game's, on the stage and on its guests.

Compiled, so that the game's own seldom runs below Python's frames.
"""

import cython
from cython.cimports import table as c
from cython.cimports.freedirect.desktop.damage import damage, paintable
from cython.cimports.freedirect.desktop.easel import stroke_begin, stroke_end
from cython.cimports.freedirect.desktop.geometry import (
    area_from_window,
    area_to_window,
    client_size,
    guest_of,
    in_parent,
    inside,
    is_child,
    outside,
    packed,
    real_inside,
    role_of,
    to_game,
    unpacked,
    viewport_in,
)
from cython.cimports.freedirect.desktop.hooks.pointer import confine_pointer
from cython.cimports.freedirect.desktop.input_devices import follow_pointer_release
from cython.cimports.freedirect.desktop.screen import screen_expose
from cython.cimports.freedirect.pixels.rect import common, is_empty, moved
from cython.cimports.table import (
    BOOL,
    DRAWITEMSTRUCT,
    DWORD,
    HANDLE,
    LONG,
    POINT,
    RECT,
    WINDOWPOS,
    Call,
    Guest,
    Stroke,
    mouse,
    screen,
    world,
)

# Beyond any window's edge.
FAR = cython.declare(cython.const[cython.int], 0x7FFF)
# IDC_ARROW
ARROW = cython.declare(cython.const[cython.int], 32512)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def window_procedure_ansi(window: HANDLE, message: DWORD, wparam: DWORD, lparam: LONG) -> LONG:
    return _handle(Call(False, 0, window, message, wparam, lparam))


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def window_procedure_wide(window: HANDLE, message: DWORD, wparam: DWORD, lparam: LONG) -> LONG:
    return _handle(Call(True, 0, window, message, wparam, lparam))


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def subclass_window(window: HANDLE) -> cython.pointer[Guest]:
    """Put our procedure in front of the window's. Return its entry, or null if there is no room."""
    c.enter_lock(c.handle_lock)
    guest: cython.pointer[Guest] = guest_of(window)
    is_new: cython.bint = guest == cython.NULL
    if is_new and not guest_of(0) and world.guest_count < c.GUESTS_AT_ONCE:
        world.guest_count += 1
    guest = guest if guest else guest_of(0)
    if is_new and guest:
        guest.role, guest.is_printed, guest.damaged = c.ROLE_NONE, False, RECT(0, 0, 0, 0)
        guest.window = window
    c.exit_lock(c.handle_lock)
    if is_new and guest and c.IsWindowUnicode(window):
        guest.procedure = c.GetWindowLongW(window, c.GWL_WNDPROC)
        c.SetWindowLongW(window, c.GWL_WNDPROC, c.window_procedure_wide_address)
    elif is_new and guest:
        guest.procedure = c.GetWindowLongA(window, c.GWL_WNDPROC)
        c.SetWindowLongA(window, c.GWL_WNDPROC, c.window_procedure_ansi_address)
    return guest


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def has_games_class(window: HANDLE) -> BOOL:
    """The common controls register their classes in the name of the program."""
    owner: HANDLE = c.GetClassLongW(window, c.GCL_HMODULE)
    is_wide: cython.bint = c.IsWindowUnicode(window)
    code: HANDLE = (
        c.GetClassLongW(window, c.GCL_WNDPROC)
        if is_wide
        else c.GetClassLongA(window, c.GCL_WNDPROC)
    )
    is_games: cython.bint = owner != 0 and c.module_kind(owner) & c.MODULE_GAME_WINDOWS != 0
    return is_games and c.module_kind(code) != c.MODULE_CONTROLS


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def believed_lparam(window: HANDLE, message: DWORD, wparam: DWORD, lparam: LONG) -> LONG:
    """Return the lParam of a message to a scaled window, in the game's pixels."""
    if message == c.WM_SIZE and wparam != c.SIZE_MINIMIZED:
        return packed(client_size(window))
    if message == c.WM_MOVE:
        area: RECT = in_parent(window, inside(window))
        return packed(POINT(area.left, area.top))
    if message == c.WM_CONTEXTMENU and lparam != -1:
        return packed(to_game(unpacked(c.GetMessagePos())))
    return lparam


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _handle(call: Call) -> LONG:
    guest: cython.pointer[Guest] = guest_of(call.window)
    if not guest:
        return _to_windows(call)
    call.procedure = guest.procedure
    if call.message in (c.WM_ENTERMENULOOP, c.WM_ENTERSIZEMOVE):
        world.tracking = True
    elif call.message in (c.WM_EXITMENULOOP, c.WM_EXITSIZEMOVE):
        world.tracking = False
    elif call.message == c.WM_SYSCOMMAND and call.wparam & 0xFFF0 == c.SC_CLOSE:
        world.tracking = False  # still within the click on the frame, a game may ask its player
    if not role_of(call.window) and not guest.is_printed and _shows(call):
        c.window_appears(call.window)
    result: LONG
    if guest.is_printed and world.window:
        result = _for_transparent_control(call)
    elif not role_of(call.window):
        result = _to_game(call)
    elif call.window == world.window:
        result = _for_stage(call)
    else:
        result = _for_guest(call, guest)
    if call.message == c.WM_PAINT and role_of(call.window) in (c.ROLE_PICTURE, c.ROLE_OWN):
        _finish_painting(guest)
        _print_controls_of(call.window)
    if call.message == c.WM_WINDOWPOSCHANGED and world.replaced and not is_child(call.window):
        flags: DWORD = cython.cast(cython.pointer[WINDOWPOS], call.lparam).flags
        if flags & (c.SWP_SHOWWINDOW | c.SWP_HIDEWINDOW) and not world.restyling:
            c.main_window_changed()
    if call.message == c.WM_NCDESTROY and guest.window == call.window:
        guest.window = 0
        if call.window == world.window:
            world.window = 0
            confine_pointer()
    return result


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _shows(call: Call) -> cython.bint:
    if not (world.window or screen.pane_count):
        return False
    if call.message == c.WM_WINDOWPOSCHANGING:
        return cython.cast(cython.pointer[WINDOWPOS], call.lparam).flags & c.SWP_SHOWWINDOW != 0
    if call.message == c.WM_MOVE:  # an edit box is visible without ever being shown
        return c.IsWindowVisible(call.window)
    return call.message == c.WM_SHOWWINDOW and call.wparam != 0


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _for_transparent_control(call: Call) -> LONG:
    """Its window stays unscaled and unseen. It is drawn into the picture, as on a real screen."""
    if call.message == c.WM_ERASEBKGND:
        return True
    if call.message == c.WM_PAINT:
        c.ValidateRect(call.window, cython.NULL)
    result: LONG = 0 if call.message == c.WM_PAINT else _to_game(call)
    if call.message in (c.WM_PAINT, c.WM_SETTEXT, c.WM_ENABLE):
        _print_control(call.window)
        screen_expose()  # the last two draw on the real window at once
    return result


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _print_controls_of(parent: HANDLE) -> cython.void:
    for index in range(world.guest_count):
        window: HANDLE = world.guests[index].window
        if (
            world.guests[index].is_printed
            and window
            and c.GetAncestor(window, c.GA_PARENT) == parent
        ):
            _print_control(window)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _print_control(window: HANDLE) -> cython.void:
    """A control clips to its own corner of the DC, so it draws on a copy of its background."""
    parent: HANDLE = c.GetAncestor(window, c.GA_PARENT)
    place: RECT = in_parent(window, inside(window))
    width, height = place.right - place.left, place.bottom - place.top
    dc: HANDLE = c.GetDCEx(parent, 0, c.DCX_CACHE)
    stroke: Stroke
    if c.IsWindowVisible(window) and stroke_begin(cython.address(stroke), dc, 0, 0):
        copy: HANDLE = c.CreateCompatibleDC(stroke.dc)
        bitmap: HANDLE = c.CreateCompatibleBitmap(stroke.dc, width, height)
        c.SelectObject(copy, bitmap)
        c.BitBlt(copy, 0, 0, width, height, stroke.dc, place.left, place.top, c.SRCCOPY)
        result: LONG
        c.SendMessageTimeoutW(
            window, c.WM_PRINTCLIENT, copy, c.PRF_CLIENT, 0, 1000, cython.address(result)
        )
        c.BitBlt(stroke.dc, place.left, place.top, width, height, copy, 0, 0, c.SRCCOPY)
        c.DeleteDC(copy)
        c.DeleteObject(bitmap)
        stroke_end(cython.address(stroke))
    c.ReleaseDC(parent, dc)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _for_stage(call: Call) -> LONG:
    message: DWORD = call.message
    result: LONG
    if message == c.WM_SETCURSOR:
        # While the pointer is free, a game that reads DirectInput does not move its own.
        needs_arrow: cython.bint = mouse.freed and mouse.is_read_by_device
        _reveal_pointer(needs_arrow or (world.framed and (call.lparam & 0xFFFF) != c.HTCLIENT))
        if needs_arrow and (call.lparam & 0xFFFF) == c.HTCLIENT:
            c.SetCursor(c.LoadCursorW(0, ARROW))
            return True
    elif message == c.WM_ACTIVATE:
        mouse.active = (call.wparam & 0xFFFF) != 0
        # The player must be able to take a window by its frame, so there it takes a click.
        mouse.freed = world.framed and world.exclusive and (mouse.freed or not mouse.active)
        follow_pointer_release()
        mouse.exclusive &= mouse.active  # DirectInput lets go of the mouse by itself
    elif message == c.WM_ACTIVATEAPP and call.wparam and world.exclusive:
        world.window_area = world.shown
    elif message == c.WM_WINDOWPOSCHANGED:
        _follow_stage()

    if _is_withheld(call):
        return _to_windows(call) if message == c.WM_ACTIVATE else 0
    if world.framed and _is_frames(call):
        was_tracking: cython.int = world.tracking
        world.tracking = True
        result = _to_windows(call)
        world.tracking = was_tracking
        return result
    if not world.framed and message in (c.WM_NCCALCSIZE, c.WM_NCPAINT):
        return 0  # no room for a frame or a menu
    if not world.framed and message == c.WM_NCHITTEST:
        return c.HTCLIENT
    if message == c.WM_ERASEBKGND and world.exclusive and screen.picture.plane.pixels:
        screen_expose()
        return True

    result = _in_games_pixels(call)
    if call.window != world.window:
        return result
    if message == c.WM_WINDOWPOSCHANGING and not world.framed and not c.IsIconic(call.window):
        _set_position(cython.cast(cython.pointer[WINDOWPOS], call.lparam), world.monitor)
    if message in (c.WM_PAINT, c.WM_ERASEBKGND):
        screen_expose()
    return result


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _for_guest(call: Call, guest: cython.pointer[Guest]) -> LONG:
    role: cython.int = guest.role
    if role == c.ROLE_CONTROL and call.message == c.WM_GETFONT:
        return guest.font
    if role == c.ROLE_CONTROL and call.message == c.WM_SETFONT:
        guest.font = call.wparam
        call.wparam = c.scaled_font(call.window)
    if role == c.ROLE_PICTURE and call.message == c.WM_WINDOWPOSCHANGING:
        flags: DWORD = cython.cast(cython.pointer[WINDOWPOS], call.lparam).flags
        if flags & c.SWP_HIDEWINDOW:
            # Its pixels are in the primary, so whatever was below it must be drawn again.
            damage(c.GetAncestor(call.window, c.GA_PARENT), outside(call.window), True)
        elif flags & c.SWP_SHOWWINDOW or not flags & c.SWP_NOZORDER:
            damage(call.window, world.shown, True)
    if call.message == c.WM_GETMINMAXINFO:  # the game's limits are for its own pixels
        return _to_windows(call)
    if call.message == c.WM_WINDOWPOSCHANGED and not is_child(call.window):
        c.window_resized(call.window)
    if call.message == c.WM_ERASEBKGND and is_empty(paintable(call.window, RECT(0, 0, FAR, FAR))):
        screen_expose()
        return True
    result: LONG = _to_game(call) if role == c.ROLE_CONTROL else _in_games_pixels(call)
    if call.message == c.WM_WINDOWPOSCHANGED or (
        role == c.ROLE_PICTURE and call.message in (c.WM_PAINT, c.WM_ERASEBKGND)
    ):
        screen_expose()
    return result


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _finish_painting(guest: cython.pointer[Guest]) -> cython.void:
    """A game can validate only what it knows of. The bars would ask to be painted for ever."""
    window: HANDLE = guest.window
    if c.GetUpdateRect(window, cython.NULL, False):
        size: POINT = client_size(window)
        home: RECT = inside(window)
        known: RECT = area_to_window(
            window, common(RECT(0, 0, size.x, size.y), moved(home, -home.left, -home.top))
        )
        _validate(window, RECT(0, 0, FAR, known.top))
        _validate(window, RECT(0, 0, known.left, FAR))
        _validate(window, RECT(known.right, 0, FAR, FAR))
        _validate(window, RECT(0, known.bottom, FAR, FAR))
    if not c.GetUpdateRect(window, cython.NULL, False):
        guest.damaged = RECT(0, 0, 0, 0)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _validate(window: HANDLE, area: RECT) -> cython.void:
    c.ValidateRect(window, cython.address(area))


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _in_games_pixels(call: Call) -> LONG:
    position: WINDOWPOS
    call.lparam = believed_lparam(call.window, call.message, call.wparam, call.lparam)
    if call.message == c.WM_SIZE and call.wparam != c.SIZE_MINIMIZED:
        call.wparam = c.SIZE_RESTORED
    elif call.message == c.WM_WINDOWPOSCHANGED:
        position = cython.cast(cython.pointer[WINDOWPOS], call.lparam)[0]
        _set_position(cython.address(position), in_parent(call.window, outside(call.window)))
        call.lparam = cython.cast(LONG, cython.address(position))
    elif call.message == c.WM_DRAWITEM and call.lparam:
        return _draw_item(call)
    return _to_game(call)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _draw_item(call: Call) -> LONG:
    """What the game draws on a control is enlarged, so it must draw in the font that it gave."""
    item: DRAWITEMSTRUCT = cython.cast(cython.pointer[DRAWITEMSTRUCT], call.lparam)[0]
    control: HANDLE = c.WindowFromDC(item.hDC)
    if role_of(control) != c.ROLE_CONTROL:
        return _to_game(call)
    item.rcItem = area_from_window(control, item.rcItem)
    call.lparam = cython.cast(LONG, cython.address(item))
    font: HANDLE = guest_of(control).font or c.GetStockObject(c.SYSTEM_FONT)
    font = c.SelectObject(item.hDC, font)
    result: LONG = _to_game(call)
    c.SelectObject(item.hDC, font)
    return result


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _is_frames(call: Call) -> cython.bint:
    """Games refuse these to stay in place, or do not expect them. They work our frame."""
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


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _is_withheld(call: Call) -> cython.bint:
    if call.message == c.WM_SYSCOMMAND:
        # Alt alone would stop the game in a menu that only our frame has.
        opens_menu: cython.bint = call.wparam & 0xFFF0 == c.SC_KEYMENU and not call.lparam
        return opens_menu and not (world.framed and c.GetMenu(call.window))
    if not world.always_active:
        return False
    if call.message == c.WM_SIZE:
        return call.wparam == c.SIZE_MINIMIZED
    if call.message in (c.WM_ACTIVATE, c.WM_KILLFOCUS):
        # To a window of the game's own, the focus goes as ever.
        other: HANDLE = call.lparam if call.message == c.WM_ACTIVATE else call.wparam
        return not other and (call.message == c.WM_KILLFOCUS or not mouse.active)
    return call.message == c.WM_ACTIVATEAPP and not call.wparam


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _follow_stage() -> cython.void:
    area: RECT = real_inside(world.window)
    if not is_empty(area) and not c.IsIconic(world.window):
        world.viewport = viewport_in(area.right - area.left, area.bottom - area.top)
        c.stage_moved()
    confine_pointer()
    screen_expose()


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _reveal_pointer(on_frame: cython.bint) -> cython.void:
    """A game that hides the pointer hides it on our frame too."""
    if on_frame and not mouse.revealed:
        mouse.revealed = 1
        while c.ShowCursor(True) < 0 and mouse.revealed < 1000:
            mouse.revealed += 1
    while mouse.revealed and not on_frame:
        c.ShowCursor(False)
        mouse.revealed -= 1


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _set_position(position: cython.pointer[WINDOWPOS], area: RECT) -> cython.void:
    position.x, position.y = area.left, area.top
    position.cx, position.cy = area.right - area.left, area.bottom - area.top


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _to_game(call: Call) -> LONG:
    if call.wide:
        return c.CallWindowProcW(
            call.procedure, call.window, call.message, call.wparam, call.lparam
        )
    return c.CallWindowProcA(call.procedure, call.window, call.message, call.wparam, call.lparam)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _to_windows(call: Call) -> LONG:
    if call.wide:
        return c.DefWindowProcW(call.window, call.message, call.wparam, call.lparam)
    return c.DefWindowProcA(call.window, call.message, call.wparam, call.lparam)
