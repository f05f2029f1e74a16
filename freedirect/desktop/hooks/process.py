"""Lets the game stop a thread only at a moment when that thread holds nothing of ours."""

import cython
from cython.cimports import table as c
from cython.cimports.table import BOOL, DWORD, HANDLE, world

# After this many milliseconds a thread is stopped wherever it is.
PATIENCE = cython.declare(cython.const[DWORD], 1000)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def hook_suspend_thread(thread: HANDLE) -> DWORD:
    stopped: HANDLE = _stop_safely(thread)
    count: DWORD = c.SuspendThread(thread)
    if stopped:
        _let_go(stopped)
    return count - 1 if stopped and count != c.INFINITE else count


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def hook_terminate_thread(thread: HANDLE, status: DWORD) -> BOOL:
    stopped: HANDLE = _stop_safely(thread)
    done: BOOL = c.TerminateThread(thread, status)
    if stopped and done:
        c.CloseHandle(stopped)
    elif stopped:
        _let_go(stopped)
    return done


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def hook_exit_process(status: DWORD) -> cython.void:
    end_process(status)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def end_process(status: DWORD) -> cython.void:
    """Tools finish their files here, because Python can no longer run in DllMain."""
    if world.watches_exit:
        c.process_ends()
    c.ExitProcess(status)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _stop_safely(thread: HANDLE) -> HANDLE:
    """Suspend another thread of this process, and return a new handle to it. Otherwise return 0."""
    process: HANDLE = c.GetCurrentProcess()
    rights: DWORD = c.THREAD_SUSPEND_RESUME | c.THREAD_GET_CONTEXT | c.THREAD_QUERY_INFORMATION
    own: HANDLE = 0
    if not c.DuplicateHandle(process, thread, process, cython.address(own), rights, False, 0):
        return 0
    number: DWORD = c.GetThreadId(own)
    is_ours: cython.bint = c.GetProcessIdOfThread(own) == c.GetCurrentProcessId()
    if is_ours and number != c.GetCurrentThreadId():
        # The other thread may need the lock to finish its call.
        depth: cython.int = c.leave_lock(c.display_lock)
        is_stopped: cython.bint = _suspend_outside_our_code(own, number)
        c.return_to_lock(c.display_lock, depth)
        if is_stopped:
            return own
    c.CloseHandle(own)
    return 0


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _suspend_outside_our_code(thread: HANDLE, number: DWORD) -> cython.bint:
    context: DWORD[256]
    began: DWORD = c.GetTickCount()
    has_asked: cython.bint = False
    while True:
        count: DWORD = c.SuspendThread(thread)
        if count:  # it has ended, or was suspended already
            break
        context[0] = c.CONTEXT_CONTROL
        c.GetThreadContext(
            thread, context
        )  # SuspendThread may return before the thread has stopped
        if c.can_stop(number) or c.GetTickCount() - began > PATIENCE:
            break
        has_asked = has_asked or c.request_stop(number)
        c.ResumeThread(thread)
        c.Sleep(1)
    if has_asked:
        c.request_stop(0)
    return count != c.INFINITE


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _let_go(thread: HANDLE) -> cython.void:
    c.ResumeThread(thread)
    c.CloseHandle(thread)
