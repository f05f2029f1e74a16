"""Real time and the game's time, in nanoseconds. They are the same until the speed is changed."""

import cython
from cython.cimports import table as c
from cython.cimports.libc.stdint import int64_t
from cython.cimports.table import DWORD, Warp

# Other threads read one of these while the next is written.
_warps = cython.declare(Warp[2])
_changes = cython.declare(cython.int, 0)
_frequency = cython.declare(int64_t, 0)
c.QueryPerformanceFrequency(cython.address(_frequency))
# A whole number of nanoseconds, as it nearly always is, saves three slow divisions.
_tick = cython.declare(int64_t, 0 if c.TIME_SECOND % _frequency else c.TIME_SECOND // _frequency)
# What GetTickCount and timeGetTime read at our time zero.
_epochs = cython.declare(DWORD[2])


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def real_now() -> int64_t:
    count: int64_t
    c.QueryPerformanceCounter(cython.address(count))
    return count * _tick if _tick else _converted(count, c.TIME_SECOND, _frequency)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def game_now() -> int64_t:
    return _warped(real_now())


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def set_speed(percent: cython.int) -> cython.void:
    global _changes
    now: int64_t = real_now()
    if not _changes:
        _epochs[0] = c.GetTickCount() - now // c.TIME_MILLISECOND
        _epochs[1] = c.timeGetTime() - now // c.TIME_MILLISECOND
    _warps[(_changes + 1) & 1] = Warp(now, _warped(now), percent)
    _changes += 1


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def game_counter(real: int64_t) -> int64_t:
    if not _changes:
        return real
    return _converted(
        _warped(_converted(real, c.TIME_SECOND, _frequency)), _frequency, c.TIME_SECOND
    )


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def game_milliseconds(real: DWORD, clock: cython.int) -> DWORD:
    """`clock` is 0 for GetTickCount, and 1 for timeGetTime."""
    return _epochs[clock] + game_now() // c.TIME_MILLISECOND if _changes else real


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def real_milliseconds(duration: DWORD) -> DWORD:
    """How long a wait of the game's really takes."""
    if duration == 0 or duration == c.INFINITE:
        return duration
    longest: int64_t = c.INFINITE
    return min(max(_real_duration(duration), 1), longest - 1)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def sleep_until(moment: int64_t) -> cython.void:
    """Of the game's time. Other threads may use DirectDraw meanwhile."""
    left: int64_t = moment - game_now()
    depth: cython.int = c.leave_lock(c.display_lock) if left > 0 else 0
    while left > 0:
        c.Sleep(max(_real_duration(left) // c.TIME_MILLISECOND, 1))
        left = moment - game_now()
    c.return_to_lock(c.display_lock, depth)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _warped(real: int64_t) -> int64_t:
    if not _changes:
        return real
    warp: Warp = _warps[_changes & 1]
    return warp.game + (real - warp.real) * warp.percent // 100


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _real_duration(duration: int64_t) -> int64_t:
    return duration * 100 // _warps[_changes & 1].percent if _changes else duration


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _converted(count: int64_t, new_unit: int64_t, old_unit: int64_t) -> int64_t:
    return count // old_unit * new_unit + count % old_unit * new_unit // old_unit
