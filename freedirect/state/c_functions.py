"""This module declares the functions of shim/c that Python and Cython call."""

from freedirect.api.com import BOOL, DWORD, HANDLE, LONG, UINT_PTR
from freedirect.api.model import Function, Pointer

_LOCK = Pointer()  # one of our recursive locks
_CONDITION = Pointer(DWORD)  # a condition variable
_THREAD_ID = DWORD
_SLOT = "int"  # the number of a DLL export or COM method, in `catalog.SLOTS`

# Functions of freedirect-core.dll.
CORE_DLL = [
    Function(BOOL, "can_access", UINT_PTR, "size_t", BOOL),  # address, size, for writing
    Function(DWORD, "mask_fp_exceptions"),  # returns the previous floating-point mode
    Function("void", "restore_fp_mode", DWORD),
    Function("void", "enter_lock", _LOCK),
    Function("void", "exit_lock", _LOCK),
    Function(BOOL, "try_lock", _LOCK),
    Function("int", "release_lock_fully", _LOCK),  # returns the recursion count to reacquire
    Function("void", "reacquire_lock", _LOCK, "int"),
    Function("int", "lock_recursion_count", _LOCK),
    Function("void", "wait_on_condition", _CONDITION, _LOCK, DWORD),  # with a timeout in ms
    Function("void", "signal_condition", _CONDITION),
    # The game may suspend a thread only at a safe point, where it holds no lock of ours.
    Function(BOOL, "is_at_safe_point", _THREAD_ID),
    Function(BOOL, "request_safe_point", _THREAD_ID),
    # This takes a function, its arguments, their count and its result. FALSE means that it threw.
    Function(BOOL, "call_game", UINT_PTR, Pointer(UINT_PTR), "int", Pointer(LONG)),
    # A compiled method calls back with this, which takes a lock, a function, arguments and a count.
    Function(LONG, "call_enum_callback", _LOCK, UINT_PTR, Pointer(UINT_PTR), "int"),
    Function("void", "install_hooks"),  # sends the intercepted Win32 calls to our hooks
    Function("void", "patch_read_only", Pointer(UINT_PTR), UINT_PTR),  # address, new value
    Function("void", "set_tracing", BOOL),
    Function("void", "enable_watchers", _SLOT),  # `tools.watch` runs around each later call
    Function("void", "enable_compiled_recording", _SLOT, Pointer(), BOOL),  # a layout; is a blit
    Function("void", "mark_slot_missing", _SLOT, Pointer()),  # for the objects of this `ComClass`
    Function(UINT_PTR, "slot_thunk_address", _SLOT),  # the C function that a game would call
    Function("void", "set_startup_error", Pointer("wchar_t")),
]

# Functions of freedirect-hooks.dll. A `MODULE` kind says whose DLL it is: the game's, ours, etc.
HOOKS_DLL = [
    Function(LONG, "module_kind_at", UINT_PTR),  # the kind of the module that contains an address
    Function(LONG, "thread_origin", HANDLE),  # the same, for a thread's start address
    Function("void", "set_game_affinity", UINT_PTR),  # the CPU mask for new threads of the game
]
