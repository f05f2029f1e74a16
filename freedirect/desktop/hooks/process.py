"""These hooks let the game stop a thread only when it holds no lock or other state of ours.

They also let our tools, such as the recorder, finish before the process exits.
"""

import cython
from cython import address as addr
from cython import bint, declare, inline, int, void
from cython.cimports import c_api as c
from cython.cimports.c_api import BOOL, DWORD, HANDLE

# After this many milliseconds, a thread is stopped wherever it is.
STOP_TIMEOUT_MS = declare(cython.const[DWORD], 1000)


def hook_suspend_thread(thread: HANDLE) -> DWORD:
    stopped: HANDLE = _stop_safely(thread)
    suspend_count: DWORD = c.SuspendThread(thread)
    if stopped:
        _resume_and_close(stopped)
    # Leave our own suspension out of the count. SuspendThread returns INFINITE if it fails.
    return suspend_count - 1 if stopped and suspend_count != c.INFINITE else suspend_count


def hook_terminate_thread(thread: HANDLE, exit_code: DWORD) -> BOOL:
    stopped: HANDLE = _stop_safely(thread)
    succeeded: BOOL = c.TerminateThread(thread, exit_code)
    if stopped and succeeded:
        c.CloseHandle(stopped)
    elif stopped:
        _resume_and_close(stopped)
    return succeeded


def hook_exit_process(exit_code: DWORD) -> void:
    end_process(exit_code)


def end_process(exit_code: DWORD) -> void:
    """Let the tools finish their files, and exit. DllMain would be too late to run Python."""
    if c.exit_state.has_callbacks:
        c.run_exit_callbacks()
    c.ExitProcess(exit_code)


def _stop_safely(thread: HANDLE) -> HANDLE:
    """Suspend another thread of this process, and return a new handle to it. Otherwise return 0."""
    process: HANDLE = c.GetCurrentProcess()
    rights: DWORD = c.THREAD_SUSPEND_RESUME | c.THREAD_GET_CONTEXT | c.THREAD_QUERY_INFORMATION
    duplicate: HANDLE = 0
    if not c.DuplicateHandle(process, thread, process, addr(duplicate), rights, False, 0):
        return 0
    thread_id: DWORD = c.GetThreadId(duplicate)
    is_in_this_process: bint = c.GetProcessIdOfThread(duplicate) == c.GetCurrentProcessId()
    if is_in_this_process and thread_id != c.GetCurrentThreadId():
        # The other thread may need the display lock to finish its call.
        lock_count: int = c.release_lock_fully(c.display_lock)
        is_stopped: bint = _suspend_outside_our_code(duplicate, thread_id)
        c.reacquire_lock(c.display_lock, lock_count)
        if is_stopped:
            return duplicate
    c.CloseHandle(duplicate)
    return 0


def _suspend_outside_our_code(thread: HANDLE, thread_id: DWORD) -> bint:
    context = declare(DWORD[256])
    started_at: DWORD = c.GetTickCount()
    has_requested_stop: bint = False
    while True:
        suspend_count: DWORD = c.SuspendThread(thread)
        if suspend_count:  # the thread has ended, or was suspended already
            break
        context[0] = c.CONTEXT_CONTROL
        # SuspendThread may return before the thread has stopped. GetThreadContext waits for that.
        c.GetThreadContext(thread, context)
        if c.is_at_safe_point(thread_id) or c.GetTickCount() - started_at > STOP_TIMEOUT_MS:
            break
        # Ask the thread to wait when it next enters our code, where it holds nothing.
        has_requested_stop = has_requested_stop or c.request_safe_point(thread_id)
        c.ResumeThread(thread)
        c.Sleep(1)
    if has_requested_stop:
        c.request_safe_point(0)  # withdraw the request
    return suspend_count != c.INFINITE


@inline
def _resume_and_close(thread: HANDLE) -> void:
    c.ResumeThread(thread)
    c.CloseHandle(thread)
