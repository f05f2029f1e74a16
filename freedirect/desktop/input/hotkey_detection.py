"""This module detects hotkeys, however the game reads the keyboard, and acts once on each press.

A source is one way to read the keyboard, such as messages, raw input or DirectInput. Each source
sees a key at a different moment, so each keeps its own state of the key.
"""

import cython
from cython import bint, cast, declare, int, void
from cython.cimports import c_api as c
from cython.cimports.c_api import BYTE, DWORD

# Presses that two sources see within this many milliseconds are the same press.
SAME_PRESS_MS = declare(cython.const[int], 250)
# A game that has read no message for this many milliseconds may never read the hotkey's message.
MESSAGE_TIMEOUT_MS = declare(cython.const[DWORD], 250)

# These have a bit for each key and source: the key is down, and the key went down as a hotkey.
_down = declare(BYTE[256])
_down_as_hotkey = declare(BYTE[256])
# These record when each key last triggered its hotkey, and through which source.
_triggered_at = declare(DWORD[256])
_triggered_by = declare(BYTE[256])
_was_triggered = declare(BYTE[256])
_message_clock_lead = declare(int, 0)


def is_hotkey_key(key: DWORD) -> bint:
    """Return whether a hotkey uses this key. Hotkeys are off until a window shows the game."""
    for index in range(
        c.HOTKEYS_MAX if key and (c.game_window.handle or c.output_windows.count) else 0
    ):
        if c.hotkey_table.bindings[index] & 0xFF == key:
            return True
    return False


def is_down_as_hotkey(source: int, key: DWORD) -> bint:
    """Return whether this source saw the key go down as a hotkey, and has not seen it come up."""
    return _down_as_hotkey[key & 0xFF] >> source & 1


def track_key(source: int, key: DWORD, is_down: bint, modifiers: DWORD, time: DWORD) -> bint:
    """Record the state of a hotkey's key, and act on a new press. Return whether to hide it."""
    bit: BYTE = 1 << source
    was_down: bint = _down[key] & bit
    was_hotkey: bint = is_down_as_hotkey(source, key)
    _down[key] = _down[key] | bit if is_down else _down[key] & ~bit
    if not is_down:
        _down_as_hotkey[key] &= ~bit
    index: int = _find_hotkey(key, modifiers)
    if not is_down or was_down or index < 0:
        return was_hotkey
    _down_as_hotkey[key] |= bit
    if _should_trigger(source, key, time):
        _triggered_at[key], _triggered_by[key], _was_triggered[key] = c.GetTickCount(), source, True
        c.hotkey_pressed(index)
    return True


def message_time_to_ticks(time: DWORD) -> DWORD:
    """Convert a message's time to the clock of GetTickCount.

    Wine's message clock runs ahead by as long as the game's first input had to wait.
    """
    global _message_clock_lead
    if time:
        _message_clock_lead = max(_message_clock_lead, cast(int, time - c.GetTickCount()))
    return time - _message_clock_lead


def track_key_message(
    source: int, key: DWORD, lparam: DWORD, time: DWORD, is_removed: bint
) -> bint:
    """Pass a key message to `track_key`. Return whether to hide the message from the game."""
    time = message_time_to_ticks(time)
    if not is_hotkey_key(key):
        return False
    is_down: bint = not lparam >> 31  # the transition bit
    is_new_press: bint = is_down and not lparam >> 30  # the previous key state
    # Windows reports Print Screen only when the key goes up.
    is_print_screen: bint = (
        key == c.VK_SNAPSHOT and not is_down and not is_down_as_hotkey(source, key)
    )
    if not is_removed:
        return (
            _find_hotkey(key, queued_modifiers()) >= 0
            if is_new_press or is_print_screen
            else is_down_as_hotkey(source, key)
        )
    if is_new_press:  # the last release may have gone to another program
        track_key(source, key, False, 0, time)
    if is_print_screen:
        track_key(source, key, True, queued_modifiers(), time)
    return track_key(source, key, is_down, queued_modifiers(), time)


def reset_keys(source: int) -> void:
    """Mark all keys as up. While the game lacked the focus, releases went to another program."""
    for key in range(256):
        _down[key] &= ~(1 << source)
        _down_as_hotkey[key] &= ~(1 << source)


def consume_trigger(key: DWORD) -> bint:
    """Return whether the key has triggered a hotkey since the last call."""
    was_triggered: bint = _was_triggered[key]
    _was_triggered[key] = False
    return was_triggered


def modifier_flags(alt: bint, control: bint, shift: bint) -> DWORD:
    return (
        (c.MOD_ALT if alt else 0)
        | (c.MOD_CONTROL if control else 0)
        | (c.MOD_SHIFT if shift else 0)
    )


def queued_modifiers() -> DWORD:
    """Return the modifier keys that were down at the time of the thread's last message."""
    return modifier_flags(
        c.GetKeyState(c.VK_MENU) < 0, c.GetKeyState(c.VK_CONTROL) < 0, c.GetKeyState(c.VK_SHIFT) < 0
    )


def async_modifiers() -> DWORD:
    return modifier_flags(
        c.GetAsyncKeyState(c.VK_MENU) < 0,
        c.GetAsyncKeyState(c.VK_CONTROL) < 0,
        c.GetAsyncKeyState(c.VK_SHIFT) < 0,
    )


def _find_hotkey(key: DWORD, modifiers: DWORD) -> int:
    for index in range(c.HOTKEYS_MAX):
        if c.hotkey_table.bindings[index] == modifiers << 8 | key:
            return index
    return -1


def _should_trigger(source: int, key: DWORD, time: DWORD) -> bint:
    """Return whether this source should trigger the hotkey for a press at this time.

    A hotkey may move the game's window, which is safest while the game reads its messages.
    """
    if source in (c.KEY_SOURCE_KEYBOARD_HOOK, c.KEY_SOURCE_LOW_LEVEL_HOOK):
        return False  # the key's message follows, and triggers the hotkey
    is_polled: bint = source not in (c.KEY_SOURCE_MESSAGES, c.KEY_SOURCE_RAW_INPUT)
    if is_polled and (
        c.GetTickCount() - c.message_loop.last_read_at < MESSAGE_TIMEOUT_MS
        or not c.GetActiveWindow()
    ):
        return False
    is_same_press: bint = cast(int, time - _triggered_at[key]) < SAME_PRESS_MS or (
        is_polled and is_down_as_hotkey(_triggered_by[key], key)
    )
    return not _triggered_at[key] or _triggered_by[key] == source or not is_same_press
