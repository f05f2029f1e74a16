"""Puts our message hooks on the threads that own the game's windows, in front of the game's own."""

from __future__ import annotations

from _core import ffi, lib

from freedirect.api.win32 import WH, WIN32

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

_ALWAYS = {
    WH.GETMESSAGE: lib.queue_hook_address,
    WH.CBT: lib.creation_hook_address,
    WH.MOUSE: lib.mouse_hook_address,
    WH.KEYBOARD: lib.keyboard_hook_address,
}
# With these hooks, SendMessage goes through the kernel, which stops the game's C++ exceptions.
_ONLY_FOR_GAME = {
    WH.CALLWNDPROC: lib.sent_hook_address,
    WH.CALLWNDPROCRET: lib.returned_hook_address,
}
# The chain of a low-level hook also has other programs' hooks, which need the real coordinates.
_BEHIND = {WH.MOUSE_LL: lib.low_level_mouse_restorer_address}
_IN_FRONT = {
    WH.MOUSE_LL: lib.low_level_mouse_hook_address,
    WH.KEYBOARD_LL: lib.low_level_keyboard_hook_address,
}


class _Watched:
    """Our hooks on one thread. They end with the thread that has installed them."""

    def __init__(self, thread: int) -> None:
        self.thread, self.began = thread, _creation_time(thread)
        self.installer = lib.GetCurrentThreadId()
        self.hooks: dict[int, int] = {}
        for kind in _ALWAYS:
            self.put_in_front(kind)

    def put_in_front(self, kind: int) -> None:
        if kind in self.hooks:
            lib.UnhookWindowsHookEx(self.hooks[kind])
        procedure = (_ALWAYS | _ONLY_FOR_GAME)[kind]
        self.hooks[kind] = lib.SetWindowsHookExA(kind, procedure, 0, self.thread)


_watched: dict[int, _Watched] = {}
# Our low-level hooks, by the handle of the game's hook that they surround.
_companions: dict[int, list[int]] = {}


def is_anothers(window: int) -> bool:
    return lib.GetWindowThreadProcessId(window, ffi.NULL) not in (0, lib.GetCurrentThreadId())


def cue(window: int) -> None:
    """Have its thread call `stage_cued`. Unlike a hook, a timer outlasts the thread that set it.

    Microsoft's reference wants the window's own thread, but Wine's tests show that any will do.
    """
    lib.SetTimer(window, lib.cue_timer_address, 0, lib.cue_timer_address)


def watch_window(window: int) -> None:
    if thread := lib.GetWindowThreadProcessId(window, ffi.NULL):
        _watch(thread)


def watch_current_thread() -> None:
    _watch(lib.GetCurrentThreadId())


def hook_set_windows_hook_ex_a(kind: int, procedure: int, module: int, thread: int) -> int:
    return _install(lib.SetWindowsHookExA, kind, procedure, module, thread)


def hook_set_windows_hook_ex_w(kind: int, procedure: int, module: int, thread: int) -> int:
    return _install(lib.SetWindowsHookExW, kind, procedure, module, thread)


def hook_set_windows_hook_a(kind: int, procedure: int) -> int:
    return hook_set_windows_hook_ex_a(kind, procedure, 0, lib.GetCurrentThreadId())


def hook_set_windows_hook_w(kind: int, procedure: int) -> int:
    return hook_set_windows_hook_ex_w(kind, procedure, 0, lib.GetCurrentThreadId())


def hook_unhook_windows_hook_ex(hook: int) -> int:
    for ours in _companions.pop(hook, ()):
        lib.UnhookWindowsHookEx(ours)
    return int(lib.UnhookWindowsHookEx(hook))


def _install(
    install: Callable[..., int], kind: int, procedure: int, module: int, thread: int
) -> int:
    """The hook that was installed last is called first."""

    def companion(procedures: dict[int, int]) -> list[int]:
        return (
            [lib.SetWindowsHookExA(kind, procedures[kind], module, 0)] if kind in procedures else []
        )

    ours = companion(_BEHIND)
    hook = install(int(ffi.cast("int", kind)), procedure, module, thread)
    _companions[hook] = ours + companion(_IN_FRONT)
    if not hook or not _companions[hook]:
        for unneeded in _companions.pop(hook):
            lib.UnhookWindowsHookEx(unneeded)
    # MFC adds and removes a CBT hook for each window, and the order of those does not matter.
    if hook and kind != WH.CBT and kind in _ALWAYS | _ONLY_FOR_GAME:
        _watch(thread or lib.GetCurrentThreadId()).put_in_front(kind)
    return hook


def _watch(thread: int) -> _Watched:
    """A thread takes over its own hooks when it can. A later thread may get the same number."""
    known = _watched.get(thread)
    if known and known.began != _creation_time(thread):
        known = None
    if known and (known.installer == thread or lib.GetCurrentThreadId() != thread):
        return known
    watched = _watched[thread] = _Watched(thread)
    for kind, hook in known.hooks.items() if known else ():
        lib.UnhookWindowsHookEx(hook)
        if kind in _ONLY_FOR_GAME:
            watched.put_in_front(kind)
    return watched


def _creation_time(thread: int) -> int:
    handle = lib.OpenThread(WIN32.THREAD_QUERY_INFORMATION, False, thread)
    times = ffi.new("int64_t[4]")
    lib.GetThreadTimes(handle, times, times + 1, times + 2, times + 3)
    lib.CloseHandle(handle)
    return int(times[0])
