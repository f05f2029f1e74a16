"""This module fills capture buffers, and implements the methods that games call often on them."""

from cython import address as addr
from cython import bint, cast, int, p_void, void
from cython import pointer as ptr
from cython.cimports import c_api as c
from cython.cimports.c_api import BYTE, DWORD, HRESULT, UINT_PTR, CaptureState, Ring
from cython.cimports.freedirect.dsound.realtime.ring import (
    ring_lock,
    ring_notify,
    ring_notify_stop,
    ring_unlock,
)
from cython.cimports.libc.string import memcpy


def capture_block(state: p_void, samples: ptr[BYTE], size: int) -> void:
    """Append a block from SDL's capture device to the ring buffer."""
    self: ptr[CaptureState] = cast(ptr[CaptureState], state)
    ring: ptr[Ring] = addr(self.ring)
    while size and self.status:
        start: DWORD = self.position
        length: int = min(cast(DWORD, size), ring.size - start)
        memcpy(ring.samples + start, samples, length)
        samples += length
        size -= length
        self.position = (start + length) % ring.size
        has_ended: bint = not self.position and not self.status & c.DSCBSTATUS_LOOPING
        if has_ended:
            self.status = 0
        ring_notify(ring, start, length)
        if has_ended:
            ring_notify_stop(ring)


def capture_get_current_position(
    self: ptr[CaptureState], capture: ptr[DWORD], read: ptr[DWORD]
) -> HRESULT:
    """Return one position for both cursors, because captured blocks arrive complete."""
    position: DWORD = self.position
    if capture:
        capture[0] = position
    if read:
        read[0] = position
    return 0


def capture_get_status(self: ptr[CaptureState], status: ptr[DWORD]) -> HRESULT:
    if not status:
        return c.DSERR_INVALIDPARAM
    status[0] = self.status
    return 0


def capture_lock(
    self: ptr[CaptureState],
    offset: DWORD,
    size: DWORD,
    first: ptr[UINT_PTR],
    first_size: ptr[DWORD],
    second: ptr[UINT_PTR],
    second_size: ptr[DWORD],
    flags: DWORD,
) -> HRESULT:
    if flags & c.DSCBLOCK_ENTIREBUFFER:
        size = self.ring.size
    return ring_lock(addr(self.ring), offset, size, first, first_size, second, second_size)


def capture_unlock(
    self: ptr[CaptureState],
    first: UINT_PTR,
    first_size: DWORD,
    second: UINT_PTR,
    second_size: DWORD,
) -> HRESULT:
    return ring_unlock(addr(self.ring), first, first_size, second, second_size)
