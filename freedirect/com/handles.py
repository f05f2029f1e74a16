"""The pool of interface pointers, which all the DLLs share. It is never unmapped."""

import cython
from cython import NULL, cast, declare, int, p_void, void
from cython import address as addr
from cython import pointer as ptr
from cython.cimports import table as c
from cython.cimports.table import HANDLE, InterfaceHandle

# Games call objects that they have released. Such a call finds a dead handle and gets an error,
# as long as fewer than this many others have died since.
QUARANTINE = declare(cython.const[int], 4096)

_ever_used = declare(int, 0)
# The dead wait in a queue, in which each one's `counter` is the next.
_dead = declare(int, 0)
_first_dead = declare(ptr[InterfaceHandle])
_last_dead = declare(ptr[InterfaceHandle])


def open_handle(vtable: HANDLE, kind: int, state: p_void) -> ptr[InterfaceHandle]:
    """With no references yet. Null if there are none left."""
    global _ever_used, _dead, _first_dead
    handle: ptr[InterfaceHandle] = NULL
    c.enter_lock(c.handle_lock)
    if _dead > QUARANTINE:
        handle = _first_dead
        _first_dead = cast(ptr[InterfaceHandle], handle.counter)
        _dead -= 1
    elif _ever_used < c.HANDLES_MAX_COUNT:
        handle = addr(c.handles[_ever_used])
        _ever_used += 1
    c.exit_lock(c.handle_lock)
    if handle:
        handle.vtable, handle.kind, handle.counter = vtable, kind, handle
        handle.state = state
    return handle


def close_handle(handle: ptr[InterfaceHandle]) -> void:
    global _dead, _first_dead, _last_dead
    handle.state, handle.count = NULL, 0
    handle.serial += 1
    c.enter_lock(c.handle_lock)
    if _dead:
        _last_dead.counter = handle
    else:
        _first_dead = handle
    _last_dead = handle
    _dead += 1
    c.exit_lock(c.handle_lock)
