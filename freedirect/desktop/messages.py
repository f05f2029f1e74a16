"""Messages on their way to the game's thread: hotkeys, the mouse, and windows that appear."""

import cython
from cython.cimports import table as c
from cython.cimports.freedirect.desktop.geometry import inside, packed, role_of, to_game
from cython.cimports.freedirect.desktop.hooks.pointer import confine_pointer, pointer_to_game
from cython.cimports.table import (
    CWPSTRUCT,
    DWORD,
    HANDLE,
    LONG,
    MSG,
    POINT,
    RECT,
    WINDOWPOS,
    mouse,
    pace,
    screen,
    world,
)

# Microsoft assigns this code to no key.
NO_KEY = cython.declare(cython.const[cython.int], 0xE8)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def queue_hook(code: cython.int, removed: DWORD, message: cython.pointer[MSG]) -> LONG:
    """Messages are changed in the queue, since many games read them there."""
    if code >= 0 and (world.window or screen.pane_count):
        is_key: cython.bint = c.WM_KEYDOWN <= message.message <= c.WM_SYSKEYUP
        is_mouse: cython.bint = c.WM_MOUSEFIRST <= message.message <= c.WM_MOUSELAST
        pace.answerer = c.GetCurrentThreadId() if is_key or is_mouse else 0
        if is_key and removed & c.PM_REMOVE:
            _take_hotkey(message)
        if not world.tracking and role_of(message.hwnd) in (c.ROLE_PICTURE, c.ROLE_OWN):
            _scale_mouse(message, is_mouse)
    return c.CallNextHookEx(0, code, removed, message)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def sent_hook(code: cython.int, own_thread: DWORD, sent: cython.pointer[CWPSTRUCT]) -> LONG:
    if code >= 0 and (world.window or screen.pane_count):
        shows: cython.bint = sent.message == c.WM_SHOWWINDOW and sent.wParam
        if sent.message == c.WM_WINDOWPOSCHANGING:
            shows = (
                cython.cast(cython.pointer[WINDOWPOS], sent.lParam).flags & c.SWP_SHOWWINDOW
            ) != 0
        elif sent.message == c.WM_MOVE:  # an edit box is visible without ever being shown
            shows = c.IsWindowVisible(sent.hwnd)
        if shows and not role_of(sent.hwnd):
            c.window_appears(sent.hwnd)
    return c.CallNextHookEx(0, code, own_thread, sent)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def cue_timer(window: HANDLE, message: DWORD, timer: HANDLE, time: DWORD) -> cython.void:
    c.KillTimer(window, timer)
    c.stage_cued()


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _take_hotkey(message: cython.pointer[MSG]) -> cython.void:
    goes_down: cython.bint = message.message in (c.WM_KEYDOWN, c.WM_SYSKEYDOWN)
    goes_up: cython.bint = message.message in (c.WM_KEYUP, c.WM_SYSKEYUP)
    # Windows tells of Print Screen only when it goes up.
    if not message.wParam or not (goes_up if message.wParam == c.VK_SNAPSHOT else goes_down):
        return
    modifiers: DWORD = (
        (c.GetKeyState(c.VK_MENU) < 0) * c.MOD_ALT
        | (c.GetKeyState(c.VK_CONTROL) < 0) * c.MOD_CONTROL
        | (c.GetKeyState(c.VK_SHIFT) < 0) * c.MOD_SHIFT
    )
    for index in range(c.HOTKEYS_AT_ONCE):
        if world.hotkeys[index] == modifiers << 8 | message.wParam:
            repeats: cython.bint = goes_down and message.lParam >> 30 & 1
            if message.message == c.WM_SYSKEYDOWN:
                # If Windows saw no other key with Alt, it would open the menu.
                message.wParam, message.lParam = NO_KEY, 1 << 29 | 1
            else:
                message.message = c.WM_NULL
            if not repeats:
                c.hotkey_pressed(index)
            return


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _scale_mouse(message: cython.pointer[MSG], is_mouse: cython.bint) -> cython.void:
    real: POINT = message.pt
    in_picture: cython.bint = role_of(message.hwnd) == c.ROLE_PICTURE
    message.pt = pointer_to_game(real) if in_picture else to_game(real)
    if not is_mouse:
        return
    corner: RECT = RECT(0, 0, 0, 0)
    if message.message not in (c.WM_MOUSEWHEEL, c.WM_MOUSEHWHEEL):
        corner = inside(message.hwnd)
        c.ScreenToClient(message.hwnd, cython.address(real))
    # One that the game posted is in its pixels already, and is not where the mouse is.
    if message.lParam != packed(real):
        return
    message.lParam = packed(POINT(message.pt.x - corner.left, message.pt.y - corner.top))
    if in_picture and mouse.freed and message.message in (c.WM_LBUTTONDOWN, c.WM_RBUTTONDOWN):
        mouse.freed = False
        confine_pointer()
