"""This module lets compiled code hold counted references to COM objects.

The functions change the count directly. Only for the last reference do they call the interface's
`Release`, which may run Python. A game that releases too often can still destroy the object.
"""

from cython import NULL, cast, inline, void
from cython import pointer as ptr
from cython.cimports.c_api import InterfaceHandle, Reference
from cython.cimports.freedirect.com.references import Release


def handle_if_alive(reference: ptr[Reference]) -> ptr[InterfaceHandle]:
    """Return the handle, or null if there is none or its object has been destroyed."""
    handle = reference.handle
    return handle if handle and handle.generation == reference.generation else NULL


def set_reference(reference: ptr[Reference], handle: ptr[InterfaceHandle]) -> void:
    """Add a reference to `handle`, which may be null, and release the previous reference."""
    previous = handle_if_alive(reference)
    reference.handle = handle
    if handle:
        reference.generation = handle.generation
        _ref_count_handle(handle).count += 1
    if not previous:
        return
    if _ref_count_handle(previous).count > 1:
        _ref_count_handle(previous).count -= 1
    else:
        cast(ptr[Release], previous.vtable)[2](previous)  # IUnknown::Release


@inline
def _ref_count_handle(handle: ptr[InterfaceHandle]) -> ptr[InterfaceHandle]:
    return cast(ptr[InterfaceHandle], handle.ref_count_handle)
