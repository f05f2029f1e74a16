"""These hooks hide hotkeys from a game that polls the state of the keys, or reads raw input."""

import cython
from cython import NULL, bint, cast, declare, int, p_void, sizeof, void
from cython import pointer as ptr
from cython.cimports import c_api as c
from cython.cimports.c_api import BOOL, BYTE, DWORD, HANDLE, RAWKEYBOARD
from cython.cimports.freedirect.desktop.input.hotkey_detection import (
    async_modifiers,
    consume_trigger,
    is_down_as_hotkey,
    is_hotkey_key,
    message_time_to_ticks,
    modifier_flags,
    reset_keys,
    track_key,
)
from cython.cimports.libc.stdint import int16_t
from cython.cimports.libc.string import memset

# We poll the hotkeys at this interval, once the game has read no message for ten intervals.
POLL_INTERVAL_MS = declare(cython.const[DWORD], 20)

_polled_at = declare(DWORD, 0)
# GetAsyncKeyState reports each press once, in its lowest bit. This keeps those that our polls took.
_consumed_presses = declare(BYTE[256])


def hook_get_async_key_state(key: int) -> int16_t:
    global _polled_at
    state: int16_t = _filtered_async_state(key) | _consumed_presses[key & 0xFF]
    _consumed_presses[key & 0xFF] = 0
    now: DWORD = c.GetTickCount()
    if min(now - _polled_at, (now - c.message_loop.last_read_at) // 10) >= POLL_INTERVAL_MS:
        _polled_at = now
        for index in range(c.HOTKEYS_MAX):
            hotkey: DWORD = c.hotkey_table.bindings[index] & 0xFF
            if hotkey:
                _consumed_presses[hotkey] |= _filtered_async_state(hotkey) & 1
    return state


def hook_get_key_state(key: int) -> int16_t:
    state: int16_t = c.GetKeyState(key)
    # Of a hotkey, report only the toggle bit.
    return state & 1 if is_down_as_hotkey(c.KEY_SOURCE_MESSAGES, key) else state


def hook_get_keyboard_state(states: ptr[BYTE]) -> BOOL:
    if not c.GetKeyboardState(states):
        return False
    for index in range(c.HOTKEYS_MAX):
        if is_down_as_hotkey(c.KEY_SOURCE_MESSAGES, c.hotkey_table.bindings[index]):
            states[c.hotkey_table.bindings[index] & 0xFF] &= 1
    return True


def hook_get_raw_input_data(
    raw_input: HANDLE, command: DWORD, data: p_void, size: ptr[DWORD], header_size: DWORD
) -> DWORD:
    """Turn a hotkey's press into a release of that key, which changes nothing for the game."""
    copied: DWORD = c.GetRawInputData(raw_input, command, data, size, header_size)
    has_key: bint = (
        data != NULL and command == c.RID_INPUT and copied == header_size + sizeof(RAWKEYBOARD)
    )
    if has_key and cast(ptr[DWORD], data)[0] == c.RIM_TYPEKEYBOARD:
        event = cast(ptr[RAWKEYBOARD], cast(ptr[BYTE], data) + header_size)
        if _track_raw_key(event):
            event.Flags |= c.RI_KEY_BREAK
            event.Message = c.WM_KEYUP
    return copied


# A game can turn off key messages and the key state, so raw input tracks its own modifiers.
_raw_keys = declare(bint[256])


def reset_raw_keys() -> void:
    memset(_raw_keys, 0, sizeof(_raw_keys))
    reset_keys(c.KEY_SOURCE_RAW_INPUT)


def _track_raw_key(event: ptr[RAWKEYBOARD]) -> bint:
    key: DWORD = event.VKey & 0xFF
    _raw_keys[key] = not event.Flags & c.RI_KEY_BREAK
    modifiers: DWORD = modifier_flags(
        _raw_keys[c.VK_MENU], _raw_keys[c.VK_CONTROL], _raw_keys[c.VK_SHIFT]
    )
    return is_hotkey_key(key) and track_key(
        c.KEY_SOURCE_RAW_INPUT,
        key,
        _raw_keys[key],
        modifiers,
        message_time_to_ticks(c.GetMessageTime()),
    )


def _filtered_async_state(key: int) -> int16_t:
    """Call GetAsyncKeyState. Hide a hotkey, also from the "pressed since the last call" bit."""
    state: int16_t = c.GetAsyncKeyState(key)
    if not is_hotkey_key(key):
        return state
    modifiers: DWORD = async_modifiers() if state < 0 else 0
    is_hidden: bint = track_key(
        c.KEY_SOURCE_ASYNC_STATE, key, state < 0, modifiers, c.GetTickCount()
    )
    return 0 if is_hidden else state & ~consume_trigger(key)
