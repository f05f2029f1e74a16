"""This module keeps our message hooks in front of the game's, on the threads of its windows."""

from __future__ import annotations

from _core import ffi, lib

from freedirect.api.win32 import WH, WIN32

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

_ALWAYS_INSTALLED = {
    WH.GETMESSAGE: lib.get_message_hook_address,
    WH.CBT: lib.cbt_hook_address,
    WH.MOUSE: lib.mouse_hook_address,
    WH.KEYBOARD: lib.keyboard_hook_address,
}
# With these hooks, SendMessage goes through the kernel, through which the game's C++ exceptions
# cannot unwind. So we install them only when the game does.
_INSTALLED_ON_DEMAND = {
    WH.CALLWNDPROC: lib.call_wnd_proc_hook_address,
    WH.CALLWNDPROCRET: lib.call_wnd_proc_ret_hook_address,
}
# A low-level hook's chain also has other programs' hooks, which need the real coordinates.
_AFTER_GAME_HOOK = {WH.MOUSE_LL: lib.low_level_mouse_restorer_address}
_BEFORE_GAME_HOOK = {
    WH.MOUSE_LL: lib.low_level_mouse_hook_address,
    WH.KEYBOARD_LL: lib.low_level_keyboard_hook_address,
}


class _ThreadHooks:
    """Our hooks on one thread. Windows removes them when the thread that installed them ends."""

    def __init__(self, thread: int) -> None:
        self.thread, self.created_at = thread, _creation_time(thread)
        self.installer = lib.GetCurrentThreadId()
        self.hooks: dict[int, int] = {}
        for hook_type in _ALWAYS_INSTALLED:
            self.put_in_front(hook_type)

    def put_in_front(self, hook_type: int) -> None:
        if hook_type in self.hooks:
            lib.UnhookWindowsHookEx(self.hooks[hook_type])
        procedure = (_ALWAYS_INSTALLED | _INSTALLED_ON_DEMAND)[hook_type]
        self.hooks[hook_type] = lib.SetWindowsHookExA(hook_type, procedure, 0, self.thread)


_hooks_by_thread: dict[int, _ThreadHooks] = {}
# These are our low-level hooks, by the handle of the game's hook that they surround.
_surrounding_hooks: dict[int, list[int]] = {}


def belongs_to_other_thread(window: int) -> bool:
    return lib.GetWindowThreadProcessId(window, ffi.NULL) not in (0, lib.GetCurrentThreadId())


def post_game_window_update(window: int) -> None:
    """Make the window's own thread call `update_game_window`, when it next reads messages.

    A timer, unlike a hook, outlasts the thread that set it. Microsoft's reference requires the
    window's own thread for SetTimer, but Wine's tests show that any thread will do.
    """
    lib.SetTimer(window, lib.game_window_timer_address, 0, lib.game_window_timer_address)


def install_hooks_for_window(window: int) -> None:
    if thread := lib.GetWindowThreadProcessId(window, ffi.NULL):
        _ensure_hooks(thread)


def install_hooks_for_current_thread() -> None:
    _ensure_hooks(lib.GetCurrentThreadId())


def hook_set_windows_hook_ex_a(hook_type: int, procedure: int, module: int, thread: int) -> int:
    return _install_game_hook(lib.SetWindowsHookExA, hook_type, procedure, module, thread)


def hook_set_windows_hook_ex_w(hook_type: int, procedure: int, module: int, thread: int) -> int:
    return _install_game_hook(lib.SetWindowsHookExW, hook_type, procedure, module, thread)


def hook_set_windows_hook_a(hook_type: int, procedure: int) -> int:
    return hook_set_windows_hook_ex_a(hook_type, procedure, 0, lib.GetCurrentThreadId())


def hook_set_windows_hook_w(hook_type: int, procedure: int) -> int:
    return hook_set_windows_hook_ex_w(hook_type, procedure, 0, lib.GetCurrentThreadId())


def hook_unhook_windows_hook_ex(hook: int) -> int:
    for ours in _surrounding_hooks.pop(hook, ()):
        lib.UnhookWindowsHookEx(ours)
    return int(lib.UnhookWindowsHookEx(hook))


def _install_game_hook(
    install: Callable[..., int], hook_type: int, procedure: int, module: int, thread: int
) -> int:
    """Install a hook for the game, and then ours: Windows calls the newest hook first."""

    def install_ours(procedures: dict[int, int]) -> list[int]:
        return (
            [lib.SetWindowsHookExA(hook_type, procedures[hook_type], module, 0)]
            if hook_type in procedures
            else []
        )

    ours = install_ours(_AFTER_GAME_HOOK)
    hook = install(int(ffi.cast("int", hook_type)), procedure, module, thread)
    _surrounding_hooks[hook] = ours + install_ours(_BEFORE_GAME_HOOK)
    if not hook or not _surrounding_hooks[hook]:
        for unneeded in _surrounding_hooks.pop(hook):
            lib.UnhookWindowsHookEx(unneeded)
    # MFC adds and removes a CBT hook for each window, and the order of CBT hooks does not matter.
    if hook and hook_type != WH.CBT and hook_type in _ALWAYS_INSTALLED | _INSTALLED_ON_DEMAND:
        _ensure_hooks(thread or lib.GetCurrentThreadId()).put_in_front(hook_type)
    return hook


def _ensure_hooks(thread: int) -> _ThreadHooks:
    """Return our hooks on a thread, and install them if needed.

    A thread reinstalls hooks that another thread installed for it, so that they last as long as it
    does. Creation times are compared because Windows reuses thread IDs.
    """
    existing = _hooks_by_thread.get(thread)
    if existing and existing.created_at != _creation_time(thread):
        existing = None
    if existing and (existing.installer == thread or lib.GetCurrentThreadId() != thread):
        return existing
    current = _hooks_by_thread[thread] = _ThreadHooks(thread)
    for hook_type, hook in existing.hooks.items() if existing else ():
        lib.UnhookWindowsHookEx(hook)
        if hook_type in _INSTALLED_ON_DEMAND:
            current.put_in_front(hook_type)
    return current


def _creation_time(thread: int) -> int:
    handle = lib.OpenThread(WIN32.THREAD_QUERY_INFORMATION, False, thread)
    times = ffi.new("int64_t[4]")
    lib.GetThreadTimes(handle, times, times + 1, times + 2, times + 3)
    lib.CloseHandle(handle)
    return int(times[0])
