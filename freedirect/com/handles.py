"""This module allocates handles, which are the structs that interface pointers point to.

All our DLLs share one pool of handles, whose memory is never freed.
"""

import cython
from cython import NULL, cast, declare, int, p_void, void
from cython import address as addr
from cython import pointer as ptr
from cython.cimports import c_api as c
from cython.cimports.c_api import UINT_PTR, InterfaceHandle

# Games call objects that they have released. Such a call finds a closed handle and gets an error,
# because a handle is not reused until this many others have been closed after it.
REUSE_DELAY = declare(cython.const[int], 4096)

_next_unused = declare(int, 0)
# Closed handles wait in a queue, which reuses their `ref_count_handle` member as its next pointer.
_free_count = declare(int, 0)
_free_head = declare(ptr[InterfaceHandle])
_free_tail = declare(ptr[InterfaceHandle])


def open_handle(vtable: UINT_PTR, state_kind: int, state: p_void) -> ptr[InterfaceHandle]:
    """Return a handle with a reference count of 0, or null if the pool is exhausted.

    `state` is the struct that compiled methods get as `self`, and `state_kind` identifies its type.
    """
    global _next_unused, _free_count, _free_head
    handle: ptr[InterfaceHandle] = NULL
    c.enter_lock(c.handle_lock)
    if _free_count > REUSE_DELAY:
        handle = _free_head
        _free_head = cast(ptr[InterfaceHandle], handle.ref_count_handle)
        _free_count -= 1
    elif _next_unused < c.HANDLES_MAX_COUNT:
        handle = addr(c.handles[_next_unused])
        _next_unused += 1
    c.exit_lock(c.handle_lock)
    if handle:
        handle.vtable, handle.state_kind, handle.ref_count_handle = vtable, state_kind, handle
        handle.state = state
    return handle


def close_handle(handle: ptr[InterfaceHandle]) -> void:
    global _free_count, _free_head, _free_tail
    handle.state, handle.count = NULL, 0
    handle.generation += 1  # invalidates each `Reference` to the handle
    c.enter_lock(c.handle_lock)
    if _free_count:
        _free_tail.ref_count_handle = handle
    else:
        _free_head = handle
    _free_tail = handle
    _free_count += 1
    c.exit_lock(c.handle_lock)
