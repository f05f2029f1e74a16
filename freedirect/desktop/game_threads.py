"""Keeps the game's own threads on one core, and ends the process after the last of them."""

from __future__ import annotations

import _thread

from _core import ffi, lib

from freedirect.api.desktop import MODULE
from freedirect.api.win32 import WIN32
from freedirect.settings import settings

_RIGHTS = WIN32.SYNCHRONIZE | WIN32.THREAD_QUERY_INFORMATION | WIN32.THREAD_SET_INFORMATION
_INVALID_HANDLE = 0xFFFFFFFF


def start() -> None:
    core = _present_core() if settings.single_core else 0
    lib.set_game_affinity(core)  # for the threads that start later
    threads = _open_game_threads()
    if core:
        for thread in threads or ():
            lib.SetThreadAffinityMask(thread, core)
    _thread.start_new_thread(_watch, (threads,))


def _present_core() -> int:
    """Return it as a mask. Unlike the first core, it is one that the scheduler has found free."""
    allowed = ffi.new("HANDLE[2]")
    lib.GetProcessAffinityMask(lib.GetCurrentProcess(), allowed, allowed + 1)
    mask: int = allowed[0]
    core: int = 1 << lib.GetCurrentProcessorNumber()
    return mask & core or mask & -mask


def _watch(threads: list[int] | None) -> None:
    """Windows ends a process with its last thread, but ours never end."""
    status = ffi.new("DWORD *")
    while threads != []:
        if threads is None:
            lib.Sleep(1000)
        else:
            lib.WaitForSingleObjectEx(threads[0], WIN32.INFINITE, False)
            lib.GetExitCodeThread(threads[0], status)
            for thread in threads:
                lib.CloseHandle(thread)
        threads = _open_game_threads()
    lib.end_process(status[0])


def _open_game_threads() -> list[int] | None:
    """Return a handle to each that is running, or None if Windows cannot list them."""
    snapshot = lib.CreateToolhelp32Snapshot(WIN32.TH32CS_SNAPTHREAD, 0)
    if snapshot == _INVALID_HANDLE:
        return None
    entry = ffi.new("THREADENTRY32 *", {"dwSize": ffi.sizeof("THREADENTRY32")})
    process, found = lib.GetCurrentProcessId(), []
    has_more = lib.Thread32First(snapshot, entry)
    while has_more:
        if entry.th32OwnerProcessID == process:
            thread = lib.OpenThread(_RIGHTS, False, entry.th32ThreadID)
            is_games = thread and lib.thread_kind(thread) & MODULE.GAME_THREADS
            if is_games and lib.WaitForSingleObjectEx(thread, 0, False):
                found.append(thread)
            else:
                lib.CloseHandle(thread)
        has_more = lib.Thread32Next(snapshot, entry)
    lib.CloseHandle(snapshot)
    return found
