"""This module converts between real time and game time, which runs at the chosen speed.

Times are in nanoseconds, unless a name says otherwise.
"""

from cython import address as addr
from cython import bint, declare, inline, int, void
from cython.cimports import c_api as c
from cython.cimports.c_api import DWORD, TimeScale
from cython.cimports.libc.stdint import int64_t

# There are two, so that other threads can read the current scale while the next is written.
_time_scales = declare(TimeScale[2])
_speed_changes = declare(int, 0)
_frequency = declare(int64_t, 0)
c.QueryPerformanceFrequency(addr(_frequency))
# Nanoseconds per count, or 0 if that is no whole number. Using it saves three slow divisions.
_tick_length = declare(int64_t, 0 if c.TIME_SECOND % _frequency else c.TIME_SECOND // _frequency)
# What GetTickCount and timeGetTime read when `real_now` was 0.
_clock_offsets = declare(DWORD[2])


def real_now() -> int64_t:
    count = declare(int64_t)
    c.QueryPerformanceCounter(addr(count))
    return (
        count * _tick_length if _tick_length else _convert_units(count, c.TIME_SECOND, _frequency)
    )


def game_now() -> int64_t:
    return _to_game_time(real_now())


def next_blank() -> int64_t:
    """Return the game time at which the next vertical blank begins."""
    return (game_now() // c.REFRESH_PERIOD + 1) * c.REFRESH_PERIOD


def is_sped_up() -> bint:
    return _time_scales[_speed_changes & 1].percent > 100


def set_speed(percent: int) -> void:
    global _speed_changes
    now: int64_t = real_now()
    if not _speed_changes:
        _clock_offsets[0] = c.GetTickCount() - now // c.TIME_MILLISECOND
        _clock_offsets[1] = c.timeGetTime() - now // c.TIME_MILLISECOND
    _time_scales[(_speed_changes + 1) & 1] = TimeScale(now, _to_game_time(now), percent)
    _speed_changes += 1


def game_performance_counter(real: int64_t) -> int64_t:
    if not _speed_changes:
        return real
    return _convert_units(
        _to_game_time(_convert_units(real, c.TIME_SECOND, _frequency)), _frequency, c.TIME_SECOND
    )


def game_milliseconds(real: DWORD, clock: int) -> DWORD:
    """Return a millisecond clock in game time. `clock` is 0 for GetTickCount, 1 for timeGetTime."""
    return _clock_offsets[clock] + game_now() // c.TIME_MILLISECOND if _speed_changes else real


def real_milliseconds(duration: DWORD) -> DWORD:
    """Return the real length of a wait that the game has asked for."""
    if duration == 0 or duration == c.INFINITE:
        return duration
    infinite: int64_t = c.INFINITE
    return min(max(_real_duration(duration), 1), infinite - 1)


def sleep_until(game_time: int64_t) -> void:
    """Sleep until a game time. Other threads may use DirectDraw meanwhile."""
    remaining: int64_t = game_time - game_now()
    lock_count: int = c.release_lock_fully(c.display_lock) if remaining > 0 else 0
    while remaining > 0:
        c.Sleep(max(_real_duration(remaining) // c.TIME_MILLISECOND, 1))
        remaining = game_time - game_now()
    c.reacquire_lock(c.display_lock, lock_count)


@inline
def _to_game_time(real: int64_t) -> int64_t:
    if not _speed_changes:
        return real
    time_scale: TimeScale = _time_scales[_speed_changes & 1]
    return time_scale.game + (real - time_scale.real) * time_scale.percent // 100


@inline
def _real_duration(duration: int64_t) -> int64_t:
    return (
        duration * 100 // _time_scales[_speed_changes & 1].percent if _speed_changes else duration
    )


@inline
def _convert_units(count: int64_t, new_rate: int64_t, old_rate: int64_t) -> int64_t:
    return count // old_rate * new_rate + count % old_rate * new_rate // old_rate
