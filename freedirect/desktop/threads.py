"""Puts our message hooks on the threads that own the game's windows."""

from _core import ffi, lib

from freedirect.api.win32 import WIN32

# For each thread: the one that installed its hooks, their handles, and a window of its own.
_watched: dict[int, tuple[int, list[int], int]] = {}


def is_anothers(window: int) -> bool:
    return lib.GetWindowThreadProcessId(window, ffi.NULL) not in (0, lib.GetCurrentThreadId())


def cue(window: int) -> None:
    """Have its thread call `stage_cued`. Unlike a hook, a timer outlasts the thread that set it.

    Microsoft's reference wants the window's own thread, but Wine's tests show that any will do.
    """
    lib.SetTimer(window, lib.cue_timer_address, 0, lib.cue_timer_address)


def watch(window: int) -> None:
    """Hooks end with the thread that installed them, so the window's own takes over when it can."""
    thread, caller = lib.GetWindowThreadProcessId(window, ffi.NULL), lib.GetCurrentThreadId()
    installer, hooks, witness = _watched.get(thread, (0, [], 0))
    # A later thread may get the same number. While that window lives, it is the same thread.
    if not thread or (lib.IsWindow(witness) and (installer == thread or caller != thread)):
        return
    for hook in hooks:
        lib.UnhookWindowsHookEx(hook)
    _watched[thread] = (
        caller,
        [
            lib.SetWindowsHookExA(WIN32.WH_GETMESSAGE, lib.queue_hook_address, 0, thread),
            lib.SetWindowsHookExA(WIN32.WH_CALLWNDPROC, lib.sent_hook_address, 0, thread),
        ],
        window,
    )
