"""This module allocates handles, which are the structs that interface pointers point to.

All our DLLs share one pool of handles, whose memory is never freed.
"""

import cython
from cython import NULL, cast, declare, int, void
from cython import address as addr
from cython import pointer as ptr
from cython.cimports import c_api as c
from cython.cimports.c_api import InterfaceHandle, ObjectHeader

# Games call objects that they have released. Such a call finds a closed handle and gets an error,
# because a handle is not reused until this many others have been closed after it.
REUSE_DELAY = declare(cython.const[int], 4096)

_next_unused = declare(int, 0)
# Closed handles wait in a queue.
_free_count = declare(int, 0)
_free_head = declare(ptr[InterfaceHandle])
_free_tail = declare(ptr[InterfaceHandle])


def find_handle(header: ptr[ObjectHeader], interface: int) -> ptr[InterfaceHandle]:
    """Return an object's handle for an interface, or null if it has none yet."""
    handle = cast(ptr[InterfaceHandle], header.first_handle)
    while handle and handle.interface_index != interface:
        handle = handle.next
    return handle


def handle_for(header: ptr[ObjectHeader], interface: int) -> ptr[InterfaceHandle]:
    """Return an object's handle for an interface, or null if the pool is exhausted."""
    handle = find_handle(header, interface)
    if handle:
        return handle
    handle = _allocate()
    if handle:
        handle.vtable, handle.state_kind = c.vtables[interface], c.state_kinds[interface]
        handle.interface_index, handle.header, handle.state = interface, header, header.state
        shared = cast(ptr[InterfaceHandle], header.shared_count)
        handle.ref_count_handle = shared if shared else handle
        handle.next = cast(ptr[InterfaceHandle], header.first_handle)
        header.first_handle = handle
    return handle


def header_of(pointer: ptr[InterfaceHandle]) -> ptr[ObjectHeader]:
    """Return the header of the live object behind any pointer, or null."""
    return pointer.header if c.is_handle(pointer) else NULL


def close_handles(header: ptr[ObjectHeader]) -> void:
    global _free_count, _free_head, _free_tail
    c.enter_lock(c.handle_lock)
    while header.first_handle:
        handle = cast(ptr[InterfaceHandle], header.first_handle)
        header.first_handle = handle.next
        handle.state, handle.header, handle.count = NULL, NULL, 0
        handle.generation += 1  # invalidates each `Reference` to the handle
        if _free_count:
            _free_tail.next = handle
        else:
            _free_head = handle
        _free_tail = handle
        _free_count += 1
    c.exit_lock(c.handle_lock)


def _allocate() -> ptr[InterfaceHandle]:
    global _next_unused, _free_count, _free_head
    handle: ptr[InterfaceHandle] = NULL
    c.enter_lock(c.handle_lock)
    if _free_count > REUSE_DELAY:
        handle = _free_head
        _free_head = handle.next
        _free_count -= 1
    elif _next_unused < c.HANDLES_MAX_COUNT:
        handle = addr(c.handles[_next_unused])
        _next_unused += 1
    c.exit_lock(c.handle_lock)
    return handle
