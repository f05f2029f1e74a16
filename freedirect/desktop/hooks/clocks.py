"""These hooks make the game's clocks and waits run at the speed that the player chose."""

import cython
from cython.cimports import table as c
from cython.cimports.freedirect.desktop.timing.time_scale import (
    game_milliseconds,
    game_performance_counter,
    real_milliseconds,
)
from cython.cimports.libc.stdint import int64_t
from cython.cimports.table import BOOL, DWORD


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def hook_get_tick_count() -> DWORD:
    return game_milliseconds(c.GetTickCount(), 0)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def hook_time_get_time() -> DWORD:
    return game_milliseconds(c.timeGetTime(), 1)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def hook_query_performance_counter(count: cython.pointer[int64_t]) -> BOOL:
    if not c.QueryPerformanceCounter(count):
        return False
    count[0] = game_performance_counter(count[0])
    return True


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def hook_sleep(milliseconds: DWORD) -> cython.void:
    c.Sleep(real_milliseconds(milliseconds))


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def hook_msg_wait_for_multiple_objects(
    count: DWORD, handles: cython.p_void, wait_all: BOOL, milliseconds: DWORD, wake_mask: DWORD
) -> DWORD:
    return c.MsgWaitForMultipleObjects(
        count, handles, wait_all, real_milliseconds(milliseconds), wake_mask
    )
