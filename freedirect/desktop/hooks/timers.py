"""The game's timers. They run at its speed, so each is set again when that changes."""

from __future__ import annotations

from _core import lib

from freedirect.api.win32 import WIN32
from freedirect.desktop.lock import Unlocked

# By window and number: the interval, the callback, and the thread.
_window_timers: dict[tuple[int, int], tuple[int, int, int]] = {}
# By the number that the game knows: the one that it has now, and timeSetEvent's arguments.
_periodic_timers: dict[int, tuple[int, tuple[int, ...]]] = {}


def hook_set_timer(window: int, number: int, interval: int, callback: int) -> int:
    made: int = lib.SetTimer(window, number, lib.real_milliseconds(interval), callback)
    key = window, number if window else made
    if made:
        if key not in _window_timers:
            _forget_closed_windows()
        _window_timers[key] = interval, callback, lib.GetCurrentThreadId()
    return made


def hook_kill_timer(window: int, number: int) -> int:
    _window_timers.pop((window, number), None)
    return int(lib.KillTimer(window, number))


def hook_time_set_event(*arguments: int) -> int:
    number = _start(*arguments)
    if number and arguments[-1] & WIN32.TIME_PERIODIC:
        _periodic_timers[number] = number, arguments
    return number


def hook_time_kill_event(number: int) -> int:
    current, _ = _periodic_timers.pop(number, (number, ()))
    return _kill(current)


def follow_speed() -> None:
    for (window, number), (interval, callback, thread) in list(_window_timers.items()):
        # A timer without a window can be set only by its own thread.
        if window or thread == lib.GetCurrentThreadId():
            lib.SetTimer(window, number, lib.real_milliseconds(interval), callback)
    for number, (current, arguments) in list(_periodic_timers.items()):
        if _kill(current):  # its callback has ended it, by the number that it was given
            _periodic_timers.pop(number, None)
            continue
        successor = _start(*arguments)
        if number in _periodic_timers:
            _periodic_timers[number] = successor, arguments
        else:  # another thread has ended it meanwhile
            _kill(successor)


def _kill(number: int) -> int:
    """This may wait for the callback, and that may be waiting to draw."""
    with Unlocked():
        return int(lib.timeKillEvent(number))


def _start(delay: int, *others: int) -> int:
    return int(lib.timeSetEvent(lib.real_milliseconds(delay), *others))


def _forget_closed_windows() -> None:
    for window, number in list(_window_timers):
        if window and not lib.IsWindow(window):
            _window_timers.pop((window, number), None)
