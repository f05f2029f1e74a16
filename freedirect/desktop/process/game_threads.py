"""This module keeps the game's threads on one core, and ends the process after the last one."""

from __future__ import annotations

import _thread

from _core import ffi, lib

from freedirect.api.win32 import WIN32
from freedirect.settings import settings
from freedirect.state.desktop import MODULE

_THREAD_ACCESS = WIN32.SYNCHRONIZE | WIN32.THREAD_QUERY_INFORMATION | WIN32.THREAD_SET_INFORMATION
_INVALID_HANDLE = 0xFFFFFFFF


def start() -> None:
    core = _current_core_mask() if settings.single_core else 0
    lib.set_game_affinity(core)  # for the threads that start later
    threads = _open_game_threads()
    if core:
        for thread in threads or ():
            lib.SetThreadAffinityMask(thread, core)
    _thread.start_new_thread(_exit_after_last_thread, (threads,))


def _current_core_mask() -> int:
    """Return the current core as an affinity mask. It is likelier to be idle than core 0."""
    allowed = ffi.new("UINT_PTR[2]")
    lib.GetProcessAffinityMask(lib.GetCurrentProcess(), allowed, allowed + 1)
    mask: int = allowed[0]
    core: int = 1 << lib.GetCurrentProcessorNumber()
    return mask & core or mask & -mask  # or else the lowest allowed core


def _exit_after_last_thread(threads: list[int] | None) -> None:
    """End the process after the game's last thread. Otherwise our threads would keep it alive."""
    exit_code = ffi.new("DWORD *")
    while threads != []:
        if threads is None:
            lib.Sleep(1000)
        else:
            lib.WaitForSingleObjectEx(threads[0], WIN32.INFINITE, False)
            lib.GetExitCodeThread(threads[0], exit_code)
            for thread in threads:
                lib.CloseHandle(thread)
        threads = _open_game_threads()
    lib.end_process(exit_code[0])


def _open_game_threads() -> list[int] | None:
    """Return a handle to each running game thread, or None if Windows cannot list threads."""
    snapshot = lib.CreateToolhelp32Snapshot(WIN32.TH32CS_SNAPTHREAD, 0)
    if snapshot == _INVALID_HANDLE:
        return None
    entry = ffi.new("THREADENTRY32 *", {"dwSize": ffi.sizeof("THREADENTRY32")})
    process, found = lib.GetCurrentProcessId(), []
    has_more = lib.Thread32First(snapshot, entry)
    while has_more:
        if entry.th32OwnerProcessID == process:
            thread = lib.OpenThread(_THREAD_ACCESS, False, entry.th32ThreadID)
            is_game_thread = thread and lib.thread_origin(thread) & MODULE.GAME_THREADS
            if is_game_thread and lib.WaitForSingleObjectEx(thread, 0, False):  # still running
                found.append(thread)
            else:
                lib.CloseHandle(thread)
        has_more = lib.Thread32Next(snapshot, entry)
    lib.CloseHandle(snapshot)
    return found
