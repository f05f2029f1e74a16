"""This module declares the functions of the hand-written C in shim/c that Python calls."""

from freedirect.api.com import BOOL, DWORD, HANDLE, LONG
from freedirect.api.model import Function, Pointer

# Functions of the core DLL's hand-written C.
CORE_DLL = [
    Function(BOOL, "can_access", HANDLE, "size_t", BOOL),
    Function(DWORD, "mask_fp_exceptions"),
    Function("void", "restore_fp_mode", DWORD),
    Function("void", "enter_lock", Pointer()),
    Function("void", "exit_lock", Pointer()),
    Function(BOOL, "try_lock", Pointer()),
    Function("int", "release_lock_fully", Pointer()),
    Function("void", "reacquire_lock", Pointer(), "int"),
    Function("int", "lock_recursion_count", Pointer()),
    Function("void", "wait_for_signal", Pointer(DWORD), Pointer(), DWORD),
    Function("void", "send_signal", Pointer(DWORD)),
    Function(BOOL, "can_stop", DWORD),
    Function(BOOL, "request_stop", DWORD),
    Function(BOOL, "call_game", HANDLE, Pointer(HANDLE), "int", Pointer(LONG)),
    Function("void", "install_hooks"),
    Function("void", "patch_word", Pointer(HANDLE), HANDLE),
    Function("void", "set_tracing", BOOL),
    Function("void", "watch_slot", "int"),
    Function("void", "record_blit_slot", "int", "int"),
    Function(HANDLE, "slot_thunk_address", "int"),
    Function("void", "set_startup_error", Pointer("wchar_t")),
]

# Functions of freedirect-hooks.dll.
HOOKS_DLL = [
    Function(LONG, "module_kind", HANDLE),  # the MODULE kind that an address lies in
    Function(LONG, "thread_kind", HANDLE),  # the MODULE kind in which a thread started
    Function("void", "set_game_affinity", HANDLE),  # for the game's threads that start later
]
