"""Hides a hotkey from a game that asks Windows for the state of the keys, or for raw input."""

import cython
from cython.cimports import table as c
from cython.cimports.freedirect.desktop.keys import (
    follow_key,
    forget_keys,
    is_held,
    is_hotkey_key,
    modifiers_of,
    present_modifiers,
    take_unread,
    ticks_of_message,
)
from cython.cimports.libc.stdint import int16_t
from cython.cimports.libc.string import memset
from cython.cimports.table import BOOL, BYTE, DWORD, HANDLE, RAWKEYBOARD, world

# Milliseconds between our own looks at the keys, for a game that reads no messages.
LOOK_INTERVAL = cython.declare(cython.const[DWORD], 20)

_looked_at = cython.declare(DWORD, 0)
# Windows reports a press once, in the lowest bit. This keeps those that our own looks have taken.
_taken_presses = cython.declare(BYTE[256])


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def hook_get_async_key_state(key: cython.int) -> int16_t:
    global _looked_at
    state: int16_t = _async_state(key) | _taken_presses[key & 0xFF]
    _taken_presses[key & 0xFF] = 0
    now: DWORD = c.GetTickCount()
    if min(now - _looked_at, (now - world.pumped_at) // 10) >= LOOK_INTERVAL:
        _looked_at = now
        for index in range(c.HOTKEYS_AT_ONCE):
            hotkey: DWORD = world.hotkeys[index] & 0xFF
            if hotkey:
                _taken_presses[hotkey] |= _async_state(hotkey) & 1
    return state


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def hook_get_key_state(key: cython.int) -> int16_t:
    state: int16_t = c.GetKeyState(key)
    return state & 1 if is_held(c.KEYS_MESSAGES, key) else state


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def hook_get_keyboard_state(states: cython.pointer[BYTE]) -> BOOL:
    if not c.GetKeyboardState(states):
        return False
    for index in range(c.HOTKEYS_AT_ONCE):
        if is_held(c.KEYS_MESSAGES, world.hotkeys[index]):
            states[world.hotkeys[index] & 0xFF] &= 1
    return True


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def hook_get_raw_input_data(
    message: HANDLE,
    part: DWORD,
    data: cython.p_void,
    size: cython.pointer[DWORD],
    header_size: DWORD,
) -> DWORD:
    """A hotkey's press becomes a release of that key, which changes nothing for the game."""
    copied: DWORD = c.GetRawInputData(message, part, data, size, header_size)
    has_key: cython.bint = (
        data != cython.NULL
        and part == c.RID_INPUT
        and copied == header_size + cython.sizeof(RAWKEYBOARD)
    )
    if has_key and cython.cast(cython.pointer[DWORD], data)[0] == c.RIM_TYPEKEYBOARD:
        event = cython.cast(
            cython.pointer[RAWKEYBOARD], cython.cast(cython.pointer[BYTE], data) + header_size
        )
        if _follow_raw_key(event):
            event.Flags |= c.RI_KEY_BREAK
            event.Message = c.WM_KEYUP
    return copied


# A game can turn off the messages and the key state, so raw input keeps its own modifiers.
_raw_keys = cython.declare(cython.bint[256])


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def forget_raw_keys() -> cython.void:
    memset(_raw_keys, 0, cython.sizeof(_raw_keys))
    forget_keys(c.KEYS_RAW_INPUT)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _follow_raw_key(event: cython.pointer[RAWKEYBOARD]) -> cython.bint:
    key: DWORD = event.VKey & 0xFF
    _raw_keys[key] = not event.Flags & c.RI_KEY_BREAK
    modifiers: DWORD = modifiers_of(
        _raw_keys[c.VK_MENU], _raw_keys[c.VK_CONTROL], _raw_keys[c.VK_SHIFT]
    )
    return is_hotkey_key(key) and follow_key(
        c.KEYS_RAW_INPUT, key, _raw_keys[key], modifiers, ticks_of_message(c.GetMessageTime())
    )


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _async_state(key: cython.int) -> int16_t:
    """The lowest bit says that the key was pressed since the last call."""
    state: int16_t = c.GetAsyncKeyState(key)
    if not is_hotkey_key(key):
        return state
    modifiers: DWORD = present_modifiers() if state < 0 else 0
    is_hidden: cython.bint = follow_key(
        c.KEYS_ASYNC_STATE, key, state < 0, modifiers, c.GetTickCount()
    )
    return 0 if is_hidden else state & ~take_unread(key)
