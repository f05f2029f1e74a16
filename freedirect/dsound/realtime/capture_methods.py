"""This module fills capture buffers, and implements their methods."""

from cython import address as addr
from cython import bint, cast, int, p_void, sizeof, void
from cython import pointer as ptr
from cython.cimports import c_api as c
from cython.cimports.c_api import BYTE, DWORD, HRESULT, UINT_PTR, CaptureState, Ring
from cython.cimports.freedirect.dsound.realtime.mixer_lock import lock_mixer, unlock_mixer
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
    lock_mixer()
    while size and ring.is_running:
        start: DWORD = self.position
        length: int = min(cast(DWORD, size), ring.size - start)
        memcpy(ring.samples + start, samples, length)
        samples += length
        size -= length
        self.position = (start + length) % ring.size
        has_ended: bint = not self.position and not self.looping
        if has_ended:
            _mark_stopped(self)  # first, so that a woken game sees the new status
        ring_notify(ring, start, length)
        if has_ended:
            ring_notify_stop(ring)
    unlock_mixer()


def poll_microphone(self: ptr[CaptureState]) -> bint:
    """Count down an idle microphone's time. Return False when its thread must close it."""
    lock_mixer()
    self.microphone -= c.MICROPHONE_CLOSED < self.microphone <= c.MICROPHONE_IDLE
    stays_open: bint = self.microphone != c.MICROPHONE_CLOSED
    unlock_mixer()
    return stays_open


def lose_microphone(self: ptr[CaptureState]) -> void:
    """Stop the buffer, because its microphone has failed to open."""
    lock_mixer()
    capture_stop(self)
    self.microphone = c.MICROPHONE_CLOSED
    unlock_mixer()


def capture_start(self: ptr[CaptureState], flags: DWORD) -> HRESULT:
    if flags & ~c.DSCBSTART_LOOPING:
        return c.DSERR_INVALIDPARAM
    lock_mixer()
    is_closed: bint = self.microphone == c.MICROPHONE_CLOSED
    self.microphone = c.MICROPHONE_IN_USE
    if is_closed:
        unlock_mixer()
        if not c.open_microphone(self):
            lose_microphone(self)
        lock_mixer()
    has_started: bint = self.microphone != c.MICROPHONE_CLOSED
    self.looping = flags != 0 or (self.looping and self.ring.is_running)
    self.ring.is_running = has_started
    unlock_mixer()
    return 0 if has_started else c.DSERR_NODRIVER


def capture_stop(self: ptr[CaptureState]) -> HRESULT:
    lock_mixer()
    if self.ring.is_running:
        _mark_stopped(self)
        ring_notify_stop(addr(self.ring))
    unlock_mixer()
    return 0


def capture_get_caps(self: ptr[CaptureState], caps: ptr[c.DSCBCAPS]) -> HRESULT:
    if not caps or caps.dwSize != sizeof(c.DSCBCAPS):
        return c.DSERR_INVALIDPARAM
    caps[0] = c.DSCBCAPS(caps.dwSize, self.flags, self.ring.size, 0)
    return 0


def capture_get_fx_status(self: ptr[CaptureState], count: DWORD, statuses: p_void) -> HRESULT:
    return c.DSERR_INVALIDPARAM if count else 0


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
    running: DWORD = c.DSCBSTATUS_CAPTURING | (c.DSCBSTATUS_LOOPING if self.looping else 0)
    status[0] = running if self.ring.is_running else 0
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


def _mark_stopped(self: ptr[CaptureState]) -> void:
    self.ring.is_running, self.microphone = False, c.MICROPHONE_IDLE
