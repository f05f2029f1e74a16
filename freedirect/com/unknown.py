"""This module implements IUnknown for every class of every DLL.

A handle is the struct that an interface pointer points to, and has the reference count. An object
lives while any of its interfaces has a reference.
"""

from cython import NULL, bint, cast, inline, int, p_void, void
from cython import address as addr
from cython import pointer as ptr
from cython.cimports import c_api as c
from cython.cimports.c_api import DWORD, HRESULT, UINT_PTR, InterfaceHandle, ObjectHeader
from cython.cimports.freedirect.com.handles import close_handles, handle_for
from cython.cimports.freedirect.com.unknown import Destructor, is_same_guid


def unknown_query_interface(this: ptr[InterfaceHandle], iid: p_void, out: ptr[UINT_PTR]) -> HRESULT:
    if not out:
        return c.E_INVALIDARG
    out[0] = 0
    return query_object(this.header, iid, out) if iid else c.E_INVALIDARG


def unknown_add_ref(this: ptr[InterfaceHandle]) -> DWORD:
    this.ref_count_handle.count += 1
    return this.ref_count_handle.count


def unknown_release(this: ptr[InterfaceHandle]) -> DWORD:
    remaining: DWORD = max(this.ref_count_handle.count - 1, 0)
    header = drop_reference(this)
    # At exit the other threads are dead, and a destructor might wait for one of them.
    if header and not c.RtlDllShutdownInProgress():
        if header.destructor:
            cast(Destructor, header.destructor)(header)
        else:
            c.on_final_release(header)
    return remaining


def implements(pointer: ptr[InterfaceHandle], interface: int) -> bint:
    """Return whether a game's pointer leads to a live object that has this interface."""
    if not c.is_handle(pointer) or not pointer.header:
        return False
    if pointer.interface_index == interface:
        return True
    com_class = pointer.header.com_class
    for index in range(com_class.count):
        if com_class.entries[index].interface_index == interface:
            return True
    return False


def drop_reference(handle: ptr[InterfaceHandle]) -> ptr[ObjectHeader]:
    """Decrement the count. If that was an object's last reference, return the object."""
    counter = handle.ref_count_handle
    if not counter.count:
        return NULL
    counter.count -= 1
    return NULL if counter.count or is_referenced(counter.header) else counter.header


def is_referenced(header: ptr[ObjectHeader]) -> bint:
    handle = cast(ptr[InterfaceHandle], header.first_handle)
    while handle and not handle.count:
        handle = handle.next
    return handle != NULL


def query_object(header: ptr[ObjectHeader], iid: p_void, out: ptr[UINT_PTR]) -> HRESULT:
    if header.outer:
        header = header.outer
    index: int = _find_entry(header, iid)
    if index < 0 or header.com_class.entries[index].interface_index != c.QUERY_AGGREGATED:
        return _answer(header, index, out)
    inner = header.first_inner
    while inner:
        index = _find_entry(inner, iid)
        if index >= 0:
            return _answer(inner, index, out)
        inner = inner.next_inner
    if c.RtlDllShutdownInProgress():
        return c.E_FAIL
    return c.query_new_inner_object(header, iid, out)


def query_own_interfaces(header: ptr[ObjectHeader], iid: p_void, out: ptr[UINT_PTR]) -> HRESULT:
    """Query an inner object without delegating to the outer one."""
    return _answer(header, _find_entry(header, iid), out)


def close_object(header: ptr[ObjectHeader]) -> void:
    """Invalidate an object's interface pointers. This is the first step in destroying it."""
    close_handles(header)
    if header.outer:
        link: ptr[ptr[ObjectHeader]] = addr(header.outer.first_inner)
        while link[0] != header:
            link = addr(link[0].next_inner)
        link[0], header.outer = header.next_inner, NULL


@inline
def _find_entry(header: ptr[ObjectHeader], iid: p_void) -> int:
    for index in range(header.com_class.count):
        if is_same_guid(iid, header.com_class.entries[index].iid):
            return index
    return -1


def _answer(header: ptr[ObjectHeader], index: int, out: ptr[UINT_PTR]) -> HRESULT:
    """Return a new reference to the interface of the class's entry, which is -1 if unknown."""
    if index < 0:
        return header.unknown_iid_error
    if header.unsupported >> index & 1:
        return c.E_NOINTERFACE
    return return_interface(header, header.com_class.entries[index].interface_index, out)


def return_new_object(header: ptr[ObjectHeader], interface: int, out: ptr[UINT_PTR]) -> HRESULT:
    """Give the game its first reference to an object that compiled code has created."""
    error: HRESULT = return_interface(header, interface, out)
    if error:
        cast(Destructor, header.destructor)(header)
    elif c.com_state.reports_new_objects:
        c.on_object_created(out[0])
    return error


def return_interface(header: ptr[ObjectHeader], interface: int, out: ptr[UINT_PTR]) -> HRESULT:
    """Give the game a new reference to an interface, which is named by its index."""
    handle = handle_for(header, interface)
    if not handle:
        return c.E_OUTOFMEMORY
    out[0] = cast(UINT_PTR, handle)
    unknown_add_ref(handle)
    return 0
