"""These message hooks catch hotkeys, convert coordinates and find new windows.

Virtual coordinates are those of the display mode that the game sees. `scaling_role` says how a
window is scaled: ROLE_IN_PRIMARY is for a window whose pixels are part of the primary surface.
"""

import cython
from cython import address as addr
from cython import bint, cast, declare, inline, int, p_void, sizeof, void
from cython import pointer as ptr
from cython.cimports import c_api as c
from cython.cimports.c_api import (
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
    UINT_PTR,
    mouse,
)
from cython.cimports.freedirect.desktop.input.cursor import cursor_to_virtual
from cython.cimports.freedirect.desktop.input.device_methods import (
    is_keyboard_exclusive,
    update_mouse_capture,
)
from cython.cimports.freedirect.desktop.input.hotkey_detection import (
    async_modifiers,
    is_hotkey_key,
    queued_modifiers,
    track_key,
    track_key_message,
)
from cython.cimports.freedirect.desktop.input.keyboard import reset_raw_keys
from cython.cimports.freedirect.desktop.window.geometry import (
    pack_point,
    scaling_role,
    screen_point_to_virtual,
    virtual_client_rect,
)
from cython.cimports.freedirect.desktop.window.window_procedure import (
    has_game_defined_class,
    subclass_window,
    virtual_lparam,
)
from cython.cimports.libc.string import memcpy

# Microsoft assigns this code to no key.
UNASSIGNED_KEY = declare(cython.const[int], 0xE8)
# This many frames after an input message count as the game's response, which is not frame-limited.
MAX_EXEMPT_FRAMES = declare(cython.const[int], 8)

# This is the atom of the dialog class.
DIALOG_ATOM = declare(cython.const[DWORD], 32770)

# This is the real position of the event that the game's low-level mouse hook is handling.
_real_cursor_position = declare(POINT)


def get_message_hook(code: int, remove_flags: DWORD, message: ptr[MSG]) -> LONG:
    """Edit each message as the game retrieves it, since many games use it before dispatching it."""
    is_key: bint = code >= 0 and message.message in (
        c.WM_KEYDOWN,
        c.WM_KEYUP,
        c.WM_SYSKEYDOWN,
        c.WM_SYSKEYUP,
    )
    if code >= 0 and (c.game_window.handle or c.output_windows.count):
        is_mouse: bint = c.WM_MOUSEFIRST <= message.message <= c.WM_MOUSELAST
        is_input: bint = is_mouse or c.WM_KEYDOWN <= message.message <= c.WM_SYSKEYUP
        c.limiter.message_thread = c.GetCurrentThreadId()
        c.limiter.exempt_frames_left = MAX_EXEMPT_FRAMES if is_input else 0
        if is_key:
            _intercept_hotkey(message, remove_flags & c.PM_REMOVE)
        role: int = scaling_role(message.hwnd)
        if not c.game_window.in_modal_loop and role in (c.ROLE_IN_PRIMARY, c.ROLE_DIALOG):
            _convert_mouse_position(message, is_mouse or message.message == c.WM_MOUSEHOVER)
        is_click: bint = message.message in (c.WM_LBUTTONDOWN, c.WM_RBUTTONDOWN)
        if (
            is_click
            and mouse.is_cursor_free
            and (role == c.ROLE_IN_PRIMARY or not c.game_window.handle)
        ):
            mouse.is_cursor_free = False
            update_mouse_capture()
    if is_key and is_keyboard_exclusive(message.hwnd):
        message.message = c.WM_NULL
    return c.CallNextHookEx(0, code, remove_flags, message)


def cbt_hook(code: int, window: DWORD, cbt_data: p_void) -> LONG:
    """Subclass a window as it is created, so that our procedure sees it being shown."""
    refused: LONG = c.CallNextHookEx(0, code, window, cbt_data)
    if code == c.HCBT_ACTIVATE:
        reset_raw_keys()
    if code == c.HCBT_CREATEWND and not refused and _is_display_in_use():
        # `cbt_data` begins with a pointer to a CREATESTRUCT, whose ninth DWORD is the style.
        is_child: bint = cast(ptr[ptr[DWORD]], cbt_data)[0][8] & c.WS_CHILD != 0
        if (
            is_child
            or has_game_defined_class(window)
            or c.GetClassLongW(window, c.GCW_ATOM) == DIALOG_ATOM
        ):
            subclass_window(window)
    return refused


def before_new_window() -> void:
    if _is_display_in_use():
        c.install_hooks_for_current_thread()


def call_wnd_proc_hook(code: int, is_same_thread: DWORD, sent: ptr[CWPSTRUCT]) -> LONG:
    return _call_next_with_virtual_lparam(code, is_same_thread, sent, 0)


def call_wnd_proc_ret_hook(code: int, is_same_thread: DWORD, sent: ptr[CWPRETSTRUCT]) -> LONG:
    return _call_next_with_virtual_lparam(code, is_same_thread, sent, 1)


def mouse_hook(code: int, message: DWORD, event: ptr[MOUSEHOOKSTRUCT]) -> LONG:
    if code < 0 or not c.game_window.handle:
        return c.CallNextHookEx(0, code, message, event)
    converted = declare(DWORD[6])  # a MOUSEHOOKSTRUCTEX
    memcpy(converted, event, sizeof(converted))
    cast(ptr[POINT], addr(converted[0]))[0] = cursor_to_virtual(event.pt)
    return c.CallNextHookEx(0, code, message, converted)


def keyboard_hook(code: int, key: DWORD, lparam: LONG) -> LONG:
    # Code 0 is HC_ACTION: the message is being removed from the queue.
    if code >= 0 and track_key_message(c.KEY_SOURCE_KEYBOARD_HOOK, key, lparam, 0, code == 0):
        return 0
    return c.CallNextHookEx(0, code, key, cast(p_void, lparam))


def low_level_keyboard_hook(code: int, message: DWORD, event: ptr[KBDLLHOOKSTRUCT]) -> LONG:
    if (
        code >= 0
        and is_hotkey_key(event.vkCode)
        and (mouse.is_window_active or not c.game_window.handle)
    ):
        is_down: bint = not event.flags & c.LLKHF_UP
        if track_key(c.KEY_SOURCE_LOW_LEVEL_HOOK, event.vkCode, is_down, async_modifiers(), 0):
            return 0
    return c.CallNextHookEx(0, code, message, event)


def low_level_mouse_hook(code: int, message: DWORD, point: ptr[POINT]) -> LONG:
    """Convert `point`, the first member of an MSLLHOOKSTRUCT, for the game's own hook."""
    global _real_cursor_position
    if code >= 0:
        _real_cursor_position = point[0]
        point[0] = cursor_to_virtual(point[0]) if c.game_window.handle else point[0]
    return c.CallNextHookEx(0, code, message, point)


def low_level_mouse_restorer(code: int, message: DWORD, point: ptr[POINT]) -> LONG:
    """Restore the real position after the game's hook, for the hooks of other programs."""
    if code >= 0:
        point[0] = _real_cursor_position
    return c.CallNextHookEx(0, code, message, point)


def game_window_timer(window: HANDLE, message: DWORD, timer: UINT_PTR, time: DWORD) -> void:
    """Update the game window on its own thread. This is the TIMERPROC of a one-shot timer."""
    c.KillTimer(window, timer)
    c.update_game_window()


@inline
def _is_display_in_use() -> bint:
    """Return whether the game has set a display mode, or has a window that shows its image."""
    return c.game_window.handle or c.virtual_mode.is_set or c.output_windows.count


def _intercept_hotkey(message: ptr[MSG], is_removed: bint) -> void:
    lparam: DWORD = message.lParam & 0x7FFFFFFF
    if message.message in (c.WM_KEYUP, c.WM_SYSKEYUP):
        lparam |= ~0x7FFFFFFF  # a game that posts WM_KEYUP may leave out the transition bit
    # Bit 31 is set for a release, and bit 30 for a repeat.
    if is_removed and not lparam >> 30 and c.VK_SHIFT <= message.wParam <= c.VK_MENU:
        c.modifier_pressed(queued_modifiers())
    if not track_key_message(
        c.KEY_SOURCE_MESSAGES, message.wParam, lparam, message.time, is_removed
    ):
        return
    if message.message == c.WM_SYSKEYDOWN:
        # Substitute a harmless key: if Windows saw no other key with Alt, it would open the menu.
        message.wParam, message.lParam = UNASSIGNED_KEY, 1 << 29 | 1  # Alt is down; one repeat
    else:
        message.message = c.WM_NULL


def _convert_mouse_position(message: ptr[MSG], is_mouse: bint) -> void:
    real: POINT = message.pt
    is_in_primary: bint = scaling_role(message.hwnd) == c.ROLE_IN_PRIMARY
    message.pt = cursor_to_virtual(real) if is_in_primary else screen_point_to_virtual(real)
    if not is_mouse:
        return
    client: RECT = RECT(0, 0, 0, 0)
    if message.message not in (c.WM_MOUSEWHEEL, c.WM_MOUSEHWHEEL):
        client = virtual_client_rect(message.hwnd)
        c.ScreenToClient(message.hwnd, addr(real))
    # Convert lParam only if it is the cursor's real position. Otherwise the game has posted this
    # message itself, in virtual coordinates.
    if message.lParam == pack_point(real):
        message.lParam = pack_point(POINT(message.pt.x - client.left, message.pt.y - client.top))


def _call_next_with_virtual_lparam(
    code: int, is_same_thread: DWORD, data: p_void, lparam_index: int
) -> LONG:
    """Pass on a copy of a CWPSTRUCT, or of a CWPRETSTRUCT, which has one more member in front."""
    sent = cast(ptr[CWPSTRUCT], cast(ptr[LONG], data) + lparam_index)
    if code < 0 or scaling_role(sent.hwnd) not in (c.ROLE_IN_PRIMARY, c.ROLE_DIALOG):
        return c.CallNextHookEx(0, code, is_same_thread, data)
    converted = declare(LONG[5])
    memcpy(converted, data, lparam_index * sizeof(LONG) + sizeof(CWPSTRUCT))
    converted[lparam_index] = virtual_lparam(sent.hwnd, sent.message, sent.wParam, sent.lParam)
    return c.CallNextHookEx(0, code, is_same_thread, converted)
