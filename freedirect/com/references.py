"""This module lets compiled code hold counted references to COM objects.

A game that releases too often can still destroy the object, so each use checks that it is alive.
"""

from cython import NULL, cast, void
from cython import pointer as ptr
from cython.cimports.c_api import InterfaceHandle, ObjectHeader, Reference
from cython.cimports.freedirect.com.unknown import unknown_release


def handle_if_alive(reference: ptr[Reference]) -> ptr[InterfaceHandle]:
    """Return the handle, or null if there is none or its object has been destroyed."""
    handle = reference.handle
    return handle if handle and handle.generation == reference.generation else NULL


def weak_reference(header: ptr[ObjectHeader]) -> Reference:
    """Return an uncounted reference, which shows whether the object has survived a wait."""
    handle = cast(ptr[InterfaceHandle], header.first_handle)
    return Reference(handle, handle.generation if handle else 0)


def set_reference(reference: ptr[Reference], handle: ptr[InterfaceHandle]) -> void:
    """Add a reference to `handle`, which may be null, and release the previous reference."""
    previous = handle_if_alive(reference)
    reference.handle = handle
    if handle:
        reference.generation = handle.generation
        handle.ref_count_handle.count += 1
    if previous and previous.ref_count_handle.count > 1:
        previous.ref_count_handle.count -= 1  # the usual case of SetTexture, without a call
    elif previous:
        unknown_release(previous)
