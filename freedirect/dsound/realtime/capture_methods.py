"""This module fills capture buffers, and implements the methods that games call often on them."""

import cython
from cython.cimports import table as c
from cython.cimports.freedirect.dsound.realtime.ring import (
    ring_lock,
    ring_notify,
    ring_notify_stop,
    ring_unlock,
)
from cython.cimports.libc.string import memcpy
from cython.cimports.table import BYTE, DWORD, HANDLE, HRESULT, CaptureState, Ring


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def capture_block(
    state: cython.p_void, samples: cython.pointer[BYTE], size: cython.int
) -> cython.void:
    """Append a block from SDL's capture device to the ring buffer."""
    self: cython.pointer[CaptureState] = cython.cast(cython.pointer[CaptureState], state)
    ring: cython.pointer[Ring] = cython.address(self.ring)
    while size and self.status:
        start: DWORD = self.position
        length: cython.int = min(cython.cast(DWORD, size), ring.size - start)
        memcpy(ring.samples + start, samples, length)
        samples += length
        size -= length
        self.position = (start + length) % ring.size
        has_ended: cython.bint = not self.position and not self.status & c.DSCBSTATUS_LOOPING
        if has_ended:
            self.status = 0
        ring_notify(ring, start, length)
        if has_ended:
            ring_notify_stop(ring)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def capture_get_current_position(
    self: cython.pointer[CaptureState], capture: cython.pointer[DWORD], read: cython.pointer[DWORD]
) -> HRESULT:
    """Return one position for both cursors, because captured blocks arrive complete."""
    position: DWORD = self.position
    if capture:
        capture[0] = position
    if read:
        read[0] = position
    return 0


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def capture_get_status(
    self: cython.pointer[CaptureState], status: cython.pointer[DWORD]
) -> HRESULT:
    if not status:
        return c.DSERR_INVALIDPARAM
    status[0] = self.status
    return 0


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def capture_lock(
    self: cython.pointer[CaptureState],
    offset: DWORD,
    size: DWORD,
    first: cython.pointer[HANDLE],
    first_size: cython.pointer[DWORD],
    second: cython.pointer[HANDLE],
    second_size: cython.pointer[DWORD],
    flags: DWORD,
) -> HRESULT:
    if flags & c.DSCBLOCK_ENTIREBUFFER:
        size = self.ring.size
    return ring_lock(
        cython.address(self.ring), offset, size, first, first_size, second, second_size
    )


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def capture_unlock(
    self: cython.pointer[CaptureState],
    first: HANDLE,
    first_size: DWORD,
    second: HANDLE,
    second_size: DWORD,
) -> HRESULT:
    return ring_unlock(cython.address(self.ring), first, first_size, second, second_size)
