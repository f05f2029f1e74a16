"""This module creates COM objects, links them to their owners, and destroys them."""

from cython import NULL, cast, int, p_void, void
from cython import address as addr
from cython import pointer as ptr
from cython.cimports import c_api as c
from cython.cimports.c_api import DWORD, ObjectHeader
from cython.cimports.freedirect.com.handles import close_handles
from cython.cimports.freedirect.com.lifetime import Destructor
from cython.cimports.freedirect.com.lists import list_append, list_remove
from cython.cimports.libc.stdlib import calloc, free


def new_object(class_id: int, size: DWORD, destructor: p_void) -> p_void:
    """Return a zeroed struct whose first member, its header, is filled in. Return null on failure.

    The destructor gets the struct when the object is destroyed, even if it is only half made.
    """
    header = cast(ptr[ObjectHeader], calloc(1, size))
    if header:
        header.com_class, header.state = addr(c.com_state.classes[class_id]), header
        header.unknown_iid_error, header.destructor = c.E_NOINTERFACE, destructor
    return header


def add_child(parent: ptr[ObjectHeader], child: ptr[ObjectHeader]) -> void:
    list_append(addr(parent.children), addr(child.sibling), child)


def aggregate(outer: ptr[ObjectHeader], inner: ptr[ObjectHeader]) -> void:
    inner.outer, inner.next_inner = outer, outer.first_inner
    outer.first_inner = inner


def destroy_object(header: ptr[ObjectHeader]) -> void:
    """Destroy an object with its inner objects and its children, even if references remain."""
    if header.is_destroyed:
        return
    header.is_destroyed = True
    list_remove(addr(header.sibling))
    _leave_outer(header)
    if header.has_wrapper:
        c.before_object_destroyed(header)
    close_handles(header)
    while header.first_inner:
        destroy_object(header.first_inner)
    while header.children.first:
        destroy_object(cast(ptr[ObjectHeader], header.children.first.item))
    if header.destructor:
        cast(Destructor, header.destructor)(header)
    if header.has_wrapper:
        c.after_object_destroyed(header)
    else:
        free(header)


def free_allocation(block: p_void) -> void:
    """Free a struct from `new_object`, which its wrapper has kept beyond its destruction."""
    free(block)


def _leave_outer(header: ptr[ObjectHeader]) -> void:
    if header.outer:
        link: ptr[ptr[ObjectHeader]] = addr(header.outer.first_inner)
        while link[0] != header:
            link = addr(link[0].next_inner)
        link[0], header.outer = header.next_inner, NULL
