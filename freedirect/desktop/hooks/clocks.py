"""These hooks make the game's clocks and waits run at the speed that the player chose."""

from cython import p_void, void
from cython import pointer as ptr
from cython.cimports import c_api as c
from cython.cimports.c_api import BOOL, DWORD
from cython.cimports.freedirect.desktop.timing.time_scale import (
    game_milliseconds,
    game_performance_counter,
    real_milliseconds,
)
from cython.cimports.libc.stdint import int64_t


def hook_get_tick_count() -> DWORD:
    return game_milliseconds(c.GetTickCount(), 0)  # the second argument identifies the clock


def hook_time_get_time() -> DWORD:
    return game_milliseconds(c.timeGetTime(), 1)


def hook_query_performance_counter(count: ptr[int64_t]) -> BOOL:
    if not c.QueryPerformanceCounter(count):
        return False
    count[0] = game_performance_counter(count[0])
    return True


def hook_sleep(milliseconds: DWORD) -> void:
    c.Sleep(real_milliseconds(milliseconds))


def hook_msg_wait_for_multiple_objects(
    count: DWORD, handles: p_void, wait_all: BOOL, milliseconds: DWORD, wake_mask: DWORD
) -> DWORD:
    return c.MsgWaitForMultipleObjects(
        count, handles, wait_all, real_milliseconds(milliseconds), wake_mask
    )
