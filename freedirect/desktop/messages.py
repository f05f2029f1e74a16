"""Our message hooks take hotkeys, convert the mouse's position, and find new windows."""

import cython
from cython.cimports import table as c
from cython.cimports.freedirect.desktop.geometry import inside, packed, role_of, to_game
from cython.cimports.freedirect.desktop.hooks.keyboard import forget_raw_keys
from cython.cimports.freedirect.desktop.hooks.pointer import pointer_to_game
from cython.cimports.freedirect.desktop.input_devices import (
    follow_pointer_release,
    is_keyboard_taken,
)
from cython.cimports.freedirect.desktop.keys import (
    follow_key,
    follow_message,
    is_hotkey_key,
    present_modifiers,
    queued_modifiers,
)
from cython.cimports.freedirect.desktop.procedure import (
    believed_lparam,
    has_games_class,
    subclass_window,
)
from cython.cimports.libc.string import memcpy
from cython.cimports.table import (
    CWPRETSTRUCT,
    CWPSTRUCT,
    DWORD,
    HANDLE,
    KBDLLHOOKSTRUCT,
    LONG,
    MOUSEHOOKSTRUCT,
    MSG,
    POINT,
    RECT,
    mouse,
    pace,
    screen,
    world,
)

# Microsoft assigns this code to no key.
NO_KEY = cython.declare(cython.const[cython.int], 0xE8)
# The number of whole blits after a message from the player that count as the game's answer to it.
LONGEST_ANSWER = cython.declare(cython.const[cython.int], 8)

# The atom of the dialogs' class.
DIALOG = cython.declare(cython.const[DWORD], 32770)

# The real place of the event that the game's low-level mouse hook is handling.
_real_pointer = cython.declare(POINT)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def queue_hook(code: cython.int, removed: DWORD, message: cython.pointer[MSG]) -> LONG:
    """Messages are changed in the queue, since many games read them there."""
    is_key: cython.bint = code >= 0 and message.message in (
        c.WM_KEYDOWN,
        c.WM_KEYUP,
        c.WM_SYSKEYDOWN,
        c.WM_SYSKEYUP,
    )
    if code >= 0 and (world.window or screen.pane_count):
        is_mouse: cython.bint = c.WM_MOUSEFIRST <= message.message <= c.WM_MOUSELAST
        is_input: cython.bint = is_mouse or c.WM_KEYDOWN <= message.message <= c.WM_SYSKEYUP
        pace.answerer, pace.answers = c.GetCurrentThreadId(), LONGEST_ANSWER if is_input else 0
        if is_key:
            _take_hotkey(message, removed & c.PM_REMOVE)
        role: cython.int = role_of(message.hwnd)
        if not world.tracking and role in (c.ROLE_PICTURE, c.ROLE_OWN):
            _scale_mouse(message, is_mouse or message.message == c.WM_MOUSEHOVER)
        is_click: cython.bint = message.message in (c.WM_LBUTTONDOWN, c.WM_RBUTTONDOWN)
        if is_click and mouse.freed and (role == c.ROLE_PICTURE or not world.window):
            mouse.freed = False
            follow_pointer_release()
    if is_key and is_keyboard_taken(message.hwnd):
        message.message = c.WM_NULL
    return c.CallNextHookEx(0, code, removed, message)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def creation_hook(code: cython.int, window: DWORD, details: cython.p_void) -> LONG:
    """Our procedure goes on a new window at once, so that it sees the window appear."""
    refused: LONG = c.CallNextHookEx(0, code, window, details)
    if code == c.HCBT_ACTIVATE:
        forget_raw_keys()
    if code == c.HCBT_CREATEWND and not refused and _has_display():
        # `details` begins with a pointer to a CREATESTRUCT, whose ninth word is the style.
        is_child: cython.bint = (
            cython.cast(cython.pointer[cython.pointer[DWORD]], details)[0][8] & c.WS_CHILD != 0
        )
        if is_child or has_games_class(window) or c.GetClassLongW(window, c.GCW_ATOM) == DIALOG:
            subclass_window(window)
    return refused


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def before_new_window() -> cython.void:
    if _has_display():
        c.watch_current_thread()


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def sent_hook(code: cython.int, own_thread: DWORD, sent: cython.pointer[CWPSTRUCT]) -> LONG:
    if code < 0 or role_of(sent.hwnd) not in (c.ROLE_PICTURE, c.ROLE_OWN):
        return c.CallNextHookEx(0, code, own_thread, sent)
    believed: CWPSTRUCT = sent[0]
    believed.lParam = believed_lparam(sent.hwnd, sent.message, sent.wParam, sent.lParam)
    return c.CallNextHookEx(0, code, own_thread, cython.address(believed))


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def returned_hook(code: cython.int, own_thread: DWORD, sent: cython.pointer[CWPRETSTRUCT]) -> LONG:
    if code < 0 or role_of(sent.hwnd) not in (c.ROLE_PICTURE, c.ROLE_OWN):
        return c.CallNextHookEx(0, code, own_thread, sent)
    believed: CWPRETSTRUCT = sent[0]
    believed.lParam = believed_lparam(sent.hwnd, sent.message, sent.wParam, sent.lParam)
    return c.CallNextHookEx(0, code, own_thread, cython.address(believed))


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def mouse_hook(code: cython.int, message: DWORD, event: cython.pointer[MOUSEHOOKSTRUCT]) -> LONG:
    if code < 0 or not world.window:
        return c.CallNextHookEx(0, code, message, event)
    believed: DWORD[6]  # a MOUSEHOOKSTRUCTEX
    memcpy(believed, event, cython.sizeof(believed))
    cython.cast(cython.pointer[POINT], cython.address(believed[0]))[0] = pointer_to_game(event.pt)
    return c.CallNextHookEx(0, code, message, believed)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def keyboard_hook(code: cython.int, key: DWORD, details: LONG) -> LONG:
    if code >= 0 and follow_message(c.KEYS_KEYBOARD_HOOK, key, details, 0, code == 0):
        return 0
    return c.CallNextHookEx(0, code, key, cython.cast(cython.p_void, details))


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def low_level_keyboard_hook(
    code: cython.int, message: DWORD, event: cython.pointer[KBDLLHOOKSTRUCT]
) -> LONG:
    if code >= 0 and is_hotkey_key(event.vkCode) and (mouse.active or not world.window):
        is_down: cython.bint = not event.flags & c.LLKHF_UP
        if follow_key(c.KEYS_LOW_LEVEL_HOOK, event.vkCode, is_down, present_modifiers(), 0):
            return 0
    return c.CallNextHookEx(0, code, message, event)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def low_level_mouse_hook(code: cython.int, message: DWORD, point: cython.pointer[POINT]) -> LONG:
    """`point` is the first member of an MSLLHOOKSTRUCT."""
    global _real_pointer
    if code >= 0:
        _real_pointer = point[0]
        point[0] = pointer_to_game(point[0]) if world.window else point[0]
    return c.CallNextHookEx(0, code, message, point)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def low_level_mouse_restorer(
    code: cython.int, message: DWORD, point: cython.pointer[POINT]
) -> LONG:
    if code >= 0:
        point[0] = _real_pointer
    return c.CallNextHookEx(0, code, message, point)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def cue_timer(window: HANDLE, message: DWORD, timer: HANDLE, time: DWORD) -> cython.void:
    c.KillTimer(window, timer)
    c.stage_cued()


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _has_display() -> cython.bint:
    return world.window or world.replaced or screen.pane_count


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _take_hotkey(message: cython.pointer[MSG], is_removed: cython.bint) -> cython.void:
    details: DWORD = message.lParam & 0x7FFFFFFF
    if message.message in (c.WM_KEYUP, c.WM_SYSKEYUP):
        details |= ~0x7FFFFFFF  # a game that posts a key may leave this out
    if is_removed and not details >> 30 and c.VK_SHIFT <= message.wParam <= c.VK_MENU:
        c.modifier_pressed(queued_modifiers())
    if not follow_message(c.KEYS_MESSAGES, message.wParam, details, message.time, is_removed):
        return
    if message.message == c.WM_SYSKEYDOWN:
        # If Windows saw no other key with Alt, it would open the menu.
        message.wParam, message.lParam = NO_KEY, 1 << 29 | 1
    else:
        message.message = c.WM_NULL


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
    if message.lParam == packed(real):
        message.lParam = packed(POINT(message.pt.x - corner.left, message.pt.y - corner.top))
