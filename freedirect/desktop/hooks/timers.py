"""These hooks make the game's timers run at the speed that the player chose."""

from __future__ import annotations

from _core import lib

from freedirect.api.win32 import WIN32
from freedirect.desktop.lock import Unlocked

# This maps a window and timer ID to the interval, the callback and the thread.
_window_timers: dict[tuple[int, int], tuple[int, int, int]] = {}
# This maps the ID that the game knows to the timer's current ID and timeSetEvent's arguments.
_periodic_timers: dict[int, tuple[int, tuple[int, ...]]] = {}


def hook_set_timer(window: int, timer_id: int, interval: int, callback: int) -> int:
    result: int = lib.SetTimer(window, timer_id, lib.real_milliseconds(interval), callback)
    key = window, timer_id if window else result
    if result:
        if key not in _window_timers:
            _forget_closed_windows()
        _window_timers[key] = interval, callback, lib.GetCurrentThreadId()
    return result


def hook_kill_timer(window: int, timer_id: int) -> int:
    _window_timers.pop((window, timer_id), None)
    return int(lib.KillTimer(window, timer_id))


def hook_time_set_event(*arguments: int) -> int:
    timer_id = _set_event(*arguments)
    if timer_id and arguments[-1] & WIN32.TIME_PERIODIC:
        _periodic_timers[timer_id] = timer_id, arguments
    return timer_id


def hook_time_kill_event(timer_id: int) -> int:
    current_id, _ = _periodic_timers.pop(timer_id, (timer_id, ()))
    return _kill_event(current_id)


def restart_timers() -> None:
    """Set every timer again, after the speed has changed."""
    for (window, timer_id), (interval, callback, thread) in list(_window_timers.items()):
        # A timer without a window can be set only by its own thread.
        if window or thread == lib.GetCurrentThreadId():
            lib.SetTimer(window, timer_id, lib.real_milliseconds(interval), callback)
    for timer_id, (current_id, arguments) in list(_periodic_timers.items()):
        if _kill_event(current_id):  # it fails if the callback has already killed the timer
            _periodic_timers.pop(timer_id, None)
            continue
        new_id = _set_event(*arguments)
        if timer_id in _periodic_timers:
            _periodic_timers[timer_id] = new_id, arguments
        else:  # another thread has killed the timer meanwhile
            _kill_event(new_id)


def _kill_event(timer_id: int) -> int:
    """Kill a multimedia timer. Release the display lock, for which its callback may be waiting."""
    with Unlocked():
        return int(lib.timeKillEvent(timer_id))


def _set_event(delay: int, *others: int) -> int:
    return int(lib.timeSetEvent(lib.real_milliseconds(delay), *others))


def _forget_closed_windows() -> None:
    for window, timer_id in list(_window_timers):
        if window and not lib.IsWindow(window):
            _window_timers.pop((window, timer_id), None)
