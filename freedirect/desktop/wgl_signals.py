"""This module lets the game's threads and the OpenGL thread wake each other."""

import cython
from cython.cimports import table as c
from cython.cimports.table import HANDLE, MSG

_request_event = cython.declare(HANDLE, 0)
_reply_handles = cython.declare(HANDLE[2])  # the OpenGL thread, and its reply event
_message = cython.declare(MSG)


def open_signals() -> tuple[int, ...]:
    """Create the events, on the OpenGL thread. Return the addresses of the four functions below."""
    global _request_event
    _request_event = c.CreateEventW(cython.NULL, False, False, cython.NULL)
    _reply_handles[0] = c.OpenThread(c.SYNCHRONIZE, False, c.GetCurrentThreadId())
    _reply_handles[1] = c.CreateEventW(cython.NULL, False, False, cython.NULL)
    return (
        cython.cast(HANDLE, cython.cast(cython.p_void, _send_request)),
        cython.cast(HANDLE, cython.cast(cython.p_void, _wait_for_request)),
        cython.cast(HANDLE, cython.cast(cython.p_void, _send_reply)),
        cython.cast(HANDLE, cython.cast(cython.p_void, _wait_for_reply)),
    )


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _send_request() -> cython.void:
    c.SetEvent(_request_event)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _wait_for_request() -> cython.bint:
    """Wait for a request. Dispatch messages meanwhile, or a broadcast would hang on our window."""
    while True:
        result = c.MsgWaitForMultipleObjects(
            1, cython.address(_request_event), False, c.INFINITE, c.QS_ALLINPUT
        )
        if result != 1:
            return result == 0
        while c.PeekMessageA(cython.address(_message), 0, 0, 0, c.PM_REMOVE):
            c.DispatchMessageA(cython.address(_message))


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _send_reply() -> cython.void:
    c.SetEvent(_reply_handles[1])


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _wait_for_reply() -> cython.bint:
    return c.WaitForMultipleObjects(2, _reply_handles, False, c.INFINITE) == 1
