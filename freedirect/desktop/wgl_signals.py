"""This module lets the game's threads and the OpenGL thread wake each other."""

import cython
from cython import NULL, bint, cast, declare, p_void, void
from cython import address as addr
from cython.cimports import c_api as c
from cython.cimports.c_api import HANDLE, MSG, UINT_PTR

_request_event = declare(HANDLE, 0)
_reply_handles = declare(HANDLE[2])  # the OpenGL thread, and its reply event
_message = declare(MSG)


@cython.ccall
def open_signals() -> tuple[int, ...]:
    """Create the events, on the OpenGL thread. Return the addresses of the four functions below."""
    global _request_event
    _request_event = c.CreateEventW(NULL, False, False, NULL)
    _reply_handles[0] = c.OpenThread(c.SYNCHRONIZE, False, c.GetCurrentThreadId())
    _reply_handles[1] = c.CreateEventW(NULL, False, False, NULL)
    return (
        cast(UINT_PTR, cast(p_void, _send_request)),
        cast(UINT_PTR, cast(p_void, _wait_for_request)),
        cast(UINT_PTR, cast(p_void, _send_reply)),
        cast(UINT_PTR, cast(p_void, _wait_for_reply)),
    )


def _send_request() -> void:
    c.SetEvent(_request_event)


def _wait_for_request() -> bint:
    """Wait for a request. Dispatch messages meanwhile, or a broadcast would hang on our window."""
    while True:
        result = c.MsgWaitForMultipleObjects(
            1, addr(_request_event), False, c.INFINITE, c.QS_ALLINPUT
        )
        if result != 1:
            return result == 0
        while c.PeekMessageA(addr(_message), 0, 0, 0, c.PM_REMOVE):
            c.DispatchMessageA(addr(_message))


def _send_reply() -> void:
    c.SetEvent(_reply_handles[1])


def _wait_for_reply() -> bint:
    return c.WaitForMultipleObjects(2, _reply_handles, False, c.INFINITE) == 1
