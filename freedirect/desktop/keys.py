"""Recognizes hotkeys in each of the ways that a game reads the keyboard, and acts on a press once.

Each way sees a key at a different moment, so each keeps its own state of the key.
"""

import cython
from cython.cimports import table as c
from cython.cimports.table import BYTE, DWORD, screen, world

# Two ways that see a press within this many milliseconds have seen the same one.
SAME_PRESS = cython.declare(cython.const[cython.int], 250)
# A game that has read no message for this many milliseconds may never read the hotkey's.
SILENCE = cython.declare(cython.const[DWORD], 250)

# For each key, a bit for each way: the key is down, and it went down as a hotkey.
_down = cython.declare(BYTE[256])
_held = cython.declare(BYTE[256])
# For each key: when it last acted as a hotkey, and by which way.
_acted_at = cython.declare(DWORD[256])
_acted_by = cython.declare(BYTE[256])
_unread = cython.declare(BYTE[256])
_message_clock_lead = cython.declare(cython.int, 0)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def is_hotkey_key(key: DWORD) -> cython.bint:
    for index in range(c.HOTKEYS_AT_ONCE if key and (world.window or screen.pane_count) else 0):
        if world.hotkeys[index] & 0xFF == key:
            return True
    return False


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def is_held(way: cython.int, key: DWORD) -> cython.bint:
    return _held[key & 0xFF] >> way & 1


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def follow_key(
    way: cython.int, key: DWORD, is_down: cython.bint, modifiers: DWORD, time: DWORD
) -> cython.bint:
    """Note the state of a hotkey's key. Return True if the game must not see this state."""
    bit: BYTE = 1 << way
    was_down: cython.bint = _down[key] & bit
    was_held: cython.bint = is_held(way, key)
    _down[key] = _down[key] | bit if is_down else _down[key] & ~bit
    if not is_down:
        _held[key] &= ~bit
    index: cython.int = _index_of(key, modifiers)
    if not is_down or was_down or index < 0:
        return was_held
    _held[key] |= bit
    if _may_act(way, key, time):
        _acted_at[key], _acted_by[key], _unread[key] = c.GetTickCount(), way, True
        c.hotkey_pressed(index)
    return True


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def ticks_of_message(time: DWORD) -> DWORD:
    """Convert a message's time to GetTickCount's.

    Wine's message clock runs ahead by as long as the game's first input had to wait.
    """
    global _message_clock_lead
    if time:
        _message_clock_lead = max(
            _message_clock_lead, cython.cast(cython.int, time - c.GetTickCount())
        )
    return time - _message_clock_lead


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def follow_message(
    way: cython.int, key: DWORD, details: DWORD, time: DWORD, is_removed: cython.bint
) -> cython.bint:
    """Do as `follow_key` does for a key message, whose lParam is `details`."""
    time = ticks_of_message(time)
    if not is_hotkey_key(key):
        return False
    is_down: cython.bint = not details >> 31
    is_new: cython.bint = is_down and not details >> 30
    # Windows tells of Print Screen only when it goes up.
    is_tap: cython.bint = key == c.VK_SNAPSHOT and not is_down and not is_held(way, key)
    if not is_removed:
        return _index_of(key, queued_modifiers()) >= 0 if is_new or is_tap else is_held(way, key)
    if is_new:  # the last release may have gone to another program
        follow_key(way, key, False, 0, time)
    if is_tap:
        follow_key(way, key, True, queued_modifiers(), time)
    return follow_key(way, key, is_down, queued_modifiers(), time)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def forget_keys(way: cython.int) -> cython.void:
    """Mark all keys as up. While the game lacked the focus, releases went to another program."""
    for key in range(256):
        _down[key] &= ~(1 << way)
        _held[key] &= ~(1 << way)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def take_unread(key: DWORD) -> cython.bint:
    """Return whether the key has acted as a hotkey since the last call."""
    was_unread: cython.bint = _unread[key]
    _unread[key] = False
    return was_unread


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def modifiers_of(alt: cython.bint, control: cython.bint, shift: cython.bint) -> DWORD:
    return (
        (c.MOD_ALT if alt else 0)
        | (c.MOD_CONTROL if control else 0)
        | (c.MOD_SHIFT if shift else 0)
    )


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def queued_modifiers() -> DWORD:
    """Return those that were down at the time of the thread's last message."""
    return modifiers_of(
        c.GetKeyState(c.VK_MENU) < 0, c.GetKeyState(c.VK_CONTROL) < 0, c.GetKeyState(c.VK_SHIFT) < 0
    )


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def present_modifiers() -> DWORD:
    return modifiers_of(
        c.GetAsyncKeyState(c.VK_MENU) < 0,
        c.GetAsyncKeyState(c.VK_CONTROL) < 0,
        c.GetAsyncKeyState(c.VK_SHIFT) < 0,
    )


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _index_of(key: DWORD, modifiers: DWORD) -> cython.int:
    for index in range(c.HOTKEYS_AT_ONCE):
        if world.hotkeys[index] == modifiers << 8 | key:
            return index
    return -1


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _may_act(way: cython.int, key: DWORD, time: DWORD) -> cython.bint:
    """A hotkey may move the game's window, which is safest while the game reads its messages."""
    if way in (c.KEYS_KEYBOARD_HOOK, c.KEYS_LOW_LEVEL_HOOK):
        return False  # the message follows
    is_polled: cython.bint = way not in (c.KEYS_MESSAGES, c.KEYS_RAW_INPUT)
    if is_polled and (c.GetTickCount() - world.pumped_at < SILENCE or not c.GetActiveWindow()):
        return False
    is_same: cython.bint = cython.cast(cython.int, time - _acted_at[key]) < SAME_PRESS or (
        is_polled and is_held(_acted_by[key], key)
    )
    return not _acted_at[key] or _acted_by[key] == way or not is_same
