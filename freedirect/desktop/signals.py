"""How the game's threads and OpenGL's wake each other."""

import cython
from cython.cimports import table as c
from cython.cimports.table import HANDLE, MSG

_rung = cython.declare(HANDLE, 0)
_awaited = cython.declare(HANDLE[2])  # the thread's end, and its answer
_message = cython.declare(MSG)


def open_signals() -> tuple[int, ...]:
    """For the thread that serves. Returns the addresses of the four functions below."""
    global _rung
    _rung = c.CreateEventW(cython.NULL, False, False, cython.NULL)
    _awaited[0] = c.OpenThread(c.SYNCHRONIZE, False, c.GetCurrentThreadId())
    _awaited[1] = c.CreateEventW(cython.NULL, False, False, cython.NULL)
    return (
        cython.cast(HANDLE, cython.cast(cython.p_void, _ring)),
        cython.cast(HANDLE, cython.cast(cython.p_void, _await_ring)),
        cython.cast(HANDLE, cython.cast(cython.p_void, _answer)),
        cython.cast(HANDLE, cython.cast(cython.p_void, _await_answer)),
    )


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _ring() -> cython.void:
    c.SetEvent(_rung)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _await_ring() -> cython.bint:
    """The thread has a window, and whoever sends a message to all windows waits for each."""
    while True:
        cause = c.MsgWaitForMultipleObjects(
            1, cython.address(_rung), False, c.INFINITE, c.QS_ALLINPUT
        )
        if cause != 1:
            return cause == 0
        while c.PeekMessageA(cython.address(_message), 0, 0, 0, c.PM_REMOVE):
            c.DispatchMessageA(cython.address(_message))


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _answer() -> cython.void:
    c.SetEvent(_awaited[1])


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _await_answer() -> cython.bint:
    return c.WaitForMultipleObjects(2, _awaited, False, c.INFINITE) == 1
