"""Compiled code's references to COM objects. Only the end of an object enters the interpreter."""

from cython import NULL, cast, inline, void
from cython import pointer as ptr
from cython.cimports.freedirect.com.references import Release
from cython.cimports.table import InterfaceHandle, Reference


def referent(reference: ptr[Reference]) -> ptr[InterfaceHandle]:
    """Null if there is none, or if the game has ended it by releasing it too often."""
    handle = reference.handle
    return handle if handle and handle.serial == reference.serial else NULL


def refer(reference: ptr[Reference], handle: ptr[InterfaceHandle]) -> void:
    """Hold this interface, or none, in place of the one before."""
    before = referent(reference)
    reference.handle = handle
    if handle:
        reference.serial = handle.serial
        _counter(handle).count += 1
    if not before:
        return
    if _counter(before).count > 1:
        _counter(before).count -= 1
    else:
        cast(ptr[Release], before.vtable)[2](before)


@inline
def _counter(handle: ptr[InterfaceHandle]) -> ptr[InterfaceHandle]:
    return cast(ptr[InterfaceHandle], handle.counter)
