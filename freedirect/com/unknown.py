"""This module implements IUnknown for every class of every DLL.

A handle is the struct that an interface pointer points to, and has the reference count. An object
lives while any of its interfaces has a reference.
"""

from cython import NULL, bint, cast, inline, int, p_void, void
from cython import pointer as ptr
from cython.cimports import c_api as c
from cython.cimports.c_api import DWORD, HRESULT, UINT_PTR, InterfaceHandle, ObjectHeader
from cython.cimports.freedirect.com.handles import handle_for
from cython.cimports.freedirect.com.lifetime import destroy_object
from cython.cimports.freedirect.com.unknown import InnerFactory, clear_output, is_same_guid


def unknown_query_interface(this: ptr[InterfaceHandle], iid: p_void, out: ptr[UINT_PTR]) -> HRESULT:
    if not clear_output(out):
        return c.E_INVALIDARG
    return query_object(this.header, iid, out) if iid else c.E_INVALIDARG


def unknown_add_ref(this: ptr[InterfaceHandle]) -> DWORD:
    this.ref_count_handle.count += 1
    return this.ref_count_handle.count


def unknown_release(this: ptr[InterfaceHandle]) -> DWORD:
    counter = this.ref_count_handle
    if not counter.count:
        return 0
    counter.count -= 1
    if counter.count:
        return counter.count
    header = counter.header
    # At exit the other threads are dead, and a destructor might wait for one of them.
    if header.outlives_references or is_referenced(header) or c.RtlDllShutdownInProgress():
        return 0
    if header.destructor:
        destroy_object(header)
    else:
        c.on_final_release(header)
    return 0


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
    if header.unsupported >> index & 1:
        return c.E_NOINTERFACE
    inner = header.first_inner
    while inner:
        index = _find_entry(inner, iid)
        if index >= 0:
            return _answer(inner, index, out)
        inner = inner.next_inner
    if header.com_class.create_inner:
        inner = cast(InnerFactory, header.com_class.create_inner)(header, iid)
    if inner:
        return query_own_interfaces(inner, iid, out)
    if c.RtlDllShutdownInProgress():
        return c.E_FAIL
    return c.query_new_inner_object(header, iid, out)


def query_own_interfaces(header: ptr[ObjectHeader], iid: p_void, out: ptr[UINT_PTR]) -> HRESULT:
    """Query an inner object without delegating to the outer one."""
    return _answer(header, _find_entry(header, iid), out)


def hide_interface(header: ptr[ObjectHeader], interface: int) -> void:
    """Make QueryInterface refuse an interface that the object's class lists."""
    for index in range(header.com_class.count):
        header.unsupported |= (
            header.com_class.entries[index].interface_index == interface
        ) << index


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
    """Give the game its first reference to an object from `new_object`, which may be null."""
    if not header:
        return c.E_OUTOFMEMORY
    error: HRESULT = return_interface(header, interface, out)
    if error:
        destroy_object(header)
    elif c.com_state.reports_new_objects:
        child = header.children.first
        while child:
            c.on_object_created(cast(ptr[ObjectHeader], child.item))
            child = child.next
        c.on_object_created(header)
    return error


def check_new_object(out: ptr[UINT_PTR], outer: p_void) -> HRESULT:
    """Clear a creation method's output, so that a bad pointer faults before anything is created."""
    if not clear_output(out):
        return c.E_INVALIDARG
    return c.CLASS_E_NOAGGREGATION if outer else 0


def return_interface(header: ptr[ObjectHeader], interface: int, out: ptr[UINT_PTR]) -> HRESULT:
    """Give the game a new reference to an interface, which is named by its index."""
    handle = handle_for(header, interface)
    if not handle:
        return c.E_OUTOFMEMORY
    out[0] = cast(UINT_PTR, handle)
    unknown_add_ref(handle)
    return 0
