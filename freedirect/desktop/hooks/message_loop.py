"""These hooks tell the frame limiter about each turn of the game's message loop.

If the player has set a frame limit, they also make an idle PeekMessage loop sleep.
"""

import cython
from cython import NULL, bint, declare, int, sizeof
from cython import pointer as ptr
from cython.cimports import c_api as c
from cython.cimports.c_api import BOOL, DWORD, HANDLE, MSG
from cython.cimports.freedirect.desktop.timing.limiter import signal_frame_end
from cython.cimports.freedirect.desktop.timing.time_scale import real_now
from cython.cimports.libc.stdint import int64_t
from cython.cimports.libc.string import memset

# A sleep lasts for the idle time so far divided by this, which bounds how late the game can wake.
SLEEP_DIVISOR = declare(cython.const[int], 16)
MAX_SLEEP_MS = declare(cython.const[int], 16)
# Between sleeps the game runs for a sleep's length divided by this, in case it is not idle.
AWAKE_DIVISOR = declare(cython.const[int], 80)
# The loop counts as idle once `_spin_score` reaches this.
IDLE_SCORE = declare(cython.const[int], 8)

# This is the thread whose last PeekMessage found a message, and left it in the queue.
_peeking_thread = declare(DWORD, 0)
_returned_at = declare(int64_t, 0)  # when an empty PeekMessage last returned
_idle_since = declare(int64_t, 0)
_awake_since = declare(int64_t, 0)
_spin_score = declare(int, 0)


def hook_peek_message_a(
    message: ptr[MSG], window: HANDLE, filter_min: DWORD, filter_max: DWORD, flags: DWORD
) -> BOOL:
    c.message_loop.last_read_at = c.GetTickCount()
    called_at: int64_t = real_now() if c.limiter.has_user_limit else 0
    return _record_peek(
        c.PeekMessageA(message, window, filter_min, filter_max, flags), flags
    ) or _handle_empty_queue(called_at)


def hook_peek_message_w(
    message: ptr[MSG], window: HANDLE, filter_min: DWORD, filter_max: DWORD, flags: DWORD
) -> BOOL:
    c.message_loop.last_read_at = c.GetTickCount()
    called_at: int64_t = real_now() if c.limiter.has_user_limit else 0
    return _record_peek(
        c.PeekMessageW(message, window, filter_min, filter_max, flags), flags
    ) or _handle_empty_queue(called_at)


def hook_get_message_a(
    message: ptr[MSG], window: HANDLE, filter_min: DWORD, filter_max: DWORD
) -> BOOL:
    c.message_loop.last_read_at = c.GetTickCount()
    signal_frame_end(c.FRAME_END_WAIT)
    if _consume_peek() and message:
        return _finish_get_message(
            c.PeekMessageA(message, window, filter_min, filter_max, c.PM_REMOVE), message
        )
    return c.GetMessageA(message, window, filter_min, filter_max)


def hook_get_message_w(
    message: ptr[MSG], window: HANDLE, filter_min: DWORD, filter_max: DWORD
) -> BOOL:
    c.message_loop.last_read_at = c.GetTickCount()
    signal_frame_end(c.FRAME_END_WAIT)
    if _consume_peek() and message:
        return _finish_get_message(
            c.PeekMessageW(message, window, filter_min, filter_max, c.PM_REMOVE), message
        )
    return c.GetMessageW(message, window, filter_min, filter_max)


def _record_peek(found: BOOL, flags: DWORD) -> BOOL:
    global _peeking_thread
    if found and not flags & c.PM_REMOVE:
        _peeking_thread = c.GetCurrentThreadId()
    else:
        _consume_peek()
    return found


def _consume_peek() -> bint:
    """Return whether this thread is `_peeking_thread`, and clear that variable if so."""
    global _peeking_thread
    if not _peeking_thread or _peeking_thread != c.GetCurrentThreadId():
        return False
    _peeking_thread = 0
    return True


def _finish_get_message(found: BOOL, message: ptr[MSG]) -> BOOL:
    """Answer a GetMessage that follows a successful peek, with WM_NULL if the message has vanished.

    Games expect that call not to wait. A wait would hang the Allegro library's window thread.
    """
    if not found:
        memset(message, 0, sizeof(MSG))
    return message.message != c.WM_QUIT


def _handle_empty_queue(called_at: int64_t) -> BOOL:
    """Signal a possible frame end after an empty PeekMessage, and sleep if the loop is idle.

    A loop is spinning if it spends less than half as long on its own work as in PeekMessage.
    """
    global _returned_at, _idle_since, _awake_since, _spin_score
    if not c.limiter.has_user_limit:  # by default never sleep: a loading loop can look idle
        signal_frame_end(c.FRAME_END_POLL)
        return False
    now: int64_t = real_now()
    is_spinning: bint = 2 * (called_at - _returned_at) < now - called_at
    _spin_score = (
        min(_spin_score + 1, 2 * IDLE_SCORE)
        if is_spinning
        else max(_spin_score - IDLE_SCORE // 2, 0)
    )
    frames: DWORD = c.limiter.frame_count
    signal_frame_end(c.FRAME_END_POLL)
    if (
        _spin_score < IDLE_SCORE
        or frames != c.limiter.frame_count
        or called_at - _returned_at > c.TIME_MILLISECOND
    ):
        _idle_since = now
    else:
        sleep_ms: int = min(
            max((now - _idle_since) // (SLEEP_DIVISOR * c.TIME_MILLISECOND), 1), MAX_SLEEP_MS
        )
        if (now - _awake_since) * AWAKE_DIVISOR > sleep_ms * c.TIME_MILLISECOND:
            c.MsgWaitForMultipleObjects(0, NULL, False, sleep_ms, c.QS_ALLINPUT)
            _awake_since = real_now()
    _returned_at = real_now()
    return False
