"""The fullscreen window's messages, on their way to the game.

Compiled, so that the game's window procedure never runs below Python's frames.
"""

import cython
from cython.cimports import table as c
from cython.cimports.freedirect.desktop.hooks import to_game
from cython.cimports.table import DWORD, HANDLE, LONG, MSG, POINT, RECT, WINDOWPOS, world


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def message_hook(code: cython.int, removed: DWORD, message: cython.pointer[MSG]) -> LONG:
    """Mouse positions are changed in the queue, since many games read them there."""
    if code >= 0 and world.window and message.hwnd == world.window:
        # One that the game posted is in its pixels already, and is not where the mouse is.
        from_mouse: cython.bint = message.lParam == _packed(message.pt)
        message.pt = to_game(message.pt)
        if from_mouse and c.WM_MOUSEFIRST <= message.message <= c.WM_MOUSELAST:
            message.lParam = _packed(message.pt)
    return c.CallNextHookEx(0, code, removed, message)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def window_procedure_ansi(window: HANDLE, message: DWORD, wparam: DWORD, lparam: LONG) -> LONG:
    return _handle(False, window, message, wparam, lparam)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def window_procedure_wide(window: HANDLE, message: DWORD, wparam: DWORD, lparam: LONG) -> LONG:
    return _handle(True, window, message, wparam, lparam)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _handle(wide: cython.bint, window: HANDLE, message: DWORD, wparam: DWORD, lparam: LONG) -> LONG:
    fullscreen: cython.bint = window == world.window
    if fullscreen and message == c.WM_NCCALCSIZE:
        return 0  # no room for a frame or a menu
    if fullscreen and message == c.WM_SIZE and wparam != c.SIZE_MINIMIZED:
        lparam = _packed(POINT(world.width, world.height))
    if fullscreen and message == c.WM_ACTIVATEAPP:
        if wparam:
            world.window_area = RECT(0, 0, world.width, world.height)
        # Other programs must be able to come in front after Alt+Tab.
        level: LONG = c.HWND_TOPMOST if wparam else c.HWND_NOTOPMOST
        c.SetWindowPos(window, level, 0, 0, 0, 0, c.SWP_NOMOVE | c.SWP_NOSIZE | c.SWP_NOACTIVATE)

    procedure: HANDLE = c.GetPropA(window, b"freedirect.procedure")
    result: LONG
    if wide:
        result = c.CallWindowProcW(procedure, window, message, wparam, lparam)
    else:
        result = c.CallWindowProcA(procedure, window, message, wparam, lparam)

    if window != world.window:
        return result
    if message == c.WM_WINDOWPOSCHANGING and not c.IsIconic(window):
        # Games size their window to the mode, which would leave it in a corner of the desktop.
        position: cython.pointer[WINDOWPOS] = cython.cast(cython.pointer[WINDOWPOS], lparam)
        position.x = position.y = 0
        position.cx, position.cy = world.desktop.right, world.desktop.bottom
    elif message in (c.WM_PAINT, c.WM_ERASEBKGND):
        # Not under the lock: its holder may be waiting for this thread to answer a message.
        world.exposed = c.screen.pending = True
        c.WakeConditionVariable(cython.address(c.screen.wake))
    elif message == c.WM_NCDESTROY:
        world.window = 0
    return result


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _packed(point: POINT) -> LONG:
    return (point.x & 0xFFFF) | point.y << 16
