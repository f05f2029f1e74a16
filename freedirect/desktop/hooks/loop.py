"""Each turn of the game's message loop may end a frame. With a named limit, an idle one sleeps."""

import cython
from cython.cimports import table as c
from cython.cimports.freedirect.desktop.limiter import frame_ends
from cython.cimports.freedirect.desktop.warp import real_now
from cython.cimports.libc.stdint import int64_t
from cython.cimports.libc.string import memset
from cython.cimports.table import BOOL, DWORD, HANDLE, MSG, pace, world

# A nap is this part of the time for which the game has been idle, so it is never late by more.
NAP_SHARE = cython.declare(cython.const[cython.int], 16)
LONGEST_NAP = cython.declare(cython.const[cython.int], 16)
# Between naps it still runs for this part of their length, in case it is working after all.
WAKING_SHARE = cython.declare(cython.const[cython.int], 80)
CERTAIN = cython.declare(cython.const[cython.int], 8)

# The thread whose last PeekMessage found a message, and left it in the queue.
_peeker = cython.declare(DWORD, 0)
_returned = cython.declare(int64_t, 0)
_idle_since = cython.declare(int64_t, 0)
_awake_since = cython.declare(int64_t, 0)
_evidence = cython.declare(cython.int, 0)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def hook_peek_message_a(
    message: cython.pointer[MSG], window: HANDLE, first: DWORD, last: DWORD, how: DWORD
) -> BOOL:
    world.pumped_at = c.GetTickCount()
    asked: int64_t = real_now() if pace.limits_all else 0
    return _peeked(c.PeekMessageA(message, window, first, last, how), how) or _none_found(asked)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def hook_peek_message_w(
    message: cython.pointer[MSG], window: HANDLE, first: DWORD, last: DWORD, how: DWORD
) -> BOOL:
    world.pumped_at = c.GetTickCount()
    asked: int64_t = real_now() if pace.limits_all else 0
    return _peeked(c.PeekMessageW(message, window, first, last, how), how) or _none_found(asked)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def hook_get_message_a(
    message: cython.pointer[MSG], window: HANDLE, first: DWORD, last: DWORD
) -> BOOL:
    world.pumped_at = c.GetTickCount()
    frame_ends(c.BEAT_WAIT)
    if _has_peeked() and message:
        return _found_or_null(c.PeekMessageA(message, window, first, last, c.PM_REMOVE), message)
    return c.GetMessageA(message, window, first, last)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def hook_get_message_w(
    message: cython.pointer[MSG], window: HANDLE, first: DWORD, last: DWORD
) -> BOOL:
    world.pumped_at = c.GetTickCount()
    frame_ends(c.BEAT_WAIT)
    if _has_peeked() and message:
        return _found_or_null(c.PeekMessageW(message, window, first, last, c.PM_REMOVE), message)
    return c.GetMessageW(message, window, first, last)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _peeked(found: BOOL, how: DWORD) -> BOOL:
    global _peeker
    if found and not how & c.PM_REMOVE:
        _peeker = c.GetCurrentThreadId()
    else:
        _has_peeked()
    return found


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _has_peeked() -> cython.bint:
    """Return whether this thread is `_peeker`, and end that."""
    global _peeker
    if not _peeker or _peeker != c.GetCurrentThreadId():
        return False
    _peeker = 0
    return True


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _found_or_null(found: BOOL, message: cython.pointer[MSG]) -> BOOL:
    """Answer a GetMessage that follows a successful peek, with WM_NULL if the message has vanished.

    Games expect that call not to wait. If it does, Allegro's window thread hangs for good.
    """
    if not found:
        memset(message, 0, cython.sizeof(MSG))
    return message.message != c.WM_QUIT


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _none_found(asked: int64_t) -> BOOL:
    """A loop spins if it spends less time on itself than on asking for messages."""
    global _returned, _idle_since, _awake_since, _evidence
    if not pace.limits_all:  # a loop that loads a level can look the same
        frame_ends(c.BEAT_POLL)
        return False
    now: int64_t = real_now()
    spins: cython.bint = 2 * (asked - _returned) < now - asked
    _evidence = min(_evidence + 1, 2 * CERTAIN) if spins else max(_evidence - CERTAIN // 2, 0)
    frames: DWORD = pace.frames
    frame_ends(c.BEAT_POLL)
    if _evidence < CERTAIN or frames != pace.frames or asked - _returned > c.TIME_MILLISECOND:
        _idle_since = now
    else:
        nap: cython.int = min(
            max((now - _idle_since) // (NAP_SHARE * c.TIME_MILLISECOND), 1), LONGEST_NAP
        )
        if (now - _awake_since) * WAKING_SHARE > nap * c.TIME_MILLISECOND:
            c.MsgWaitForMultipleObjects(0, cython.NULL, False, nap, c.QS_ALLINPUT)
            _awake_since = real_now()
    _returned = real_now()
    return False
