"""This module lets compiled code hold counted references to COM objects.

Only the release of an interface's last reference calls its `Release`, which may run Python.
"""

from cython import NULL, cast, inline, void
from cython import pointer as ptr
from cython.cimports.c_api import InterfaceHandle, Reference
from cython.cimports.freedirect.com.references import Release


def referenced_handle(reference: ptr[Reference]) -> ptr[InterfaceHandle]:
    """Return the handle, or null if there is none or the game has released it too often."""
    handle = reference.handle
    return handle if handle and handle.generation == reference.generation else NULL


def set_reference(reference: ptr[Reference], handle: ptr[InterfaceHandle]) -> void:
    """Add a reference to `handle`, which may be null, and release the previous reference."""
    previous = referenced_handle(reference)
    reference.handle = handle
    if handle:
        reference.generation = handle.generation
        _count_owner(handle).count += 1
    if not previous:
        return
    if _count_owner(previous).count > 1:
        _count_owner(previous).count -= 1
    else:
        cast(ptr[Release], previous.vtable)[2](previous)


@inline
def _count_owner(handle: ptr[InterfaceHandle]) -> ptr[InterfaceHandle]:
    return cast(ptr[InterfaceHandle], handle.count_owner)
