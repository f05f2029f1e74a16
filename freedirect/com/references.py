"""Compiled code's references to COM objects. Only the end of an object enters the interpreter."""

import cython
from cython.cimports.table import InterfaceHandle, Reference


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def referent(reference: cython.pointer[Reference]) -> cython.pointer[InterfaceHandle]:
    """Null if there is none, or if the game has ended it by releasing it too often."""
    handle = reference.handle
    return handle if handle and handle.serial == reference.serial else cython.NULL


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def refer(
    reference: cython.pointer[Reference], handle: cython.pointer[InterfaceHandle]
) -> cython.void:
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
        cython.cast(cython.pointer[Release], before.vtable)[2](before)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _counter(handle: cython.pointer[InterfaceHandle]) -> cython.pointer[InterfaceHandle]:
    return cython.cast(cython.pointer[InterfaceHandle], handle.counter)
