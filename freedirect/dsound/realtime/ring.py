"""This module locks ring buffers and sets their notification events, for playback and capture."""

import cython
from cython.cimports import table as c
from cython.cimports.table import DSBPOSITIONNOTIFY, DWORD, HANDLE, HRESULT, Ring


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def ring_lock(
    ring: cython.pointer[Ring],
    offset: DWORD,
    size: DWORD,
    first: cython.pointer[HANDLE],
    first_size: cython.pointer[DWORD],
    second: cython.pointer[HANDLE],
    second_size: cython.pointer[DWORD],
) -> HRESULT:
    """Return the one or two regions of a lock. If `ring` is null, clear the outputs and fail."""
    valid: cython.bint = (
        ring and first and first_size and offset < ring.size and 0 < size <= ring.size
    )
    before_end: DWORD = min(size, ring.size - offset) if valid else 0
    after_end: DWORD = size - before_end if valid else 0
    start: HANDLE = cython.cast(HANDLE, ring.samples) if valid else 0
    if first:
        first[0] = start + offset if valid else 0
    if first_size:
        first_size[0] = before_end
    if second:
        second[0] = start if after_end else 0
    if second_size:
        second_size[0] = after_end if second else 0
    return 0 if valid else c.DSERR_INVALIDPARAM


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def ring_unlock(
    ring: cython.pointer[Ring], first: HANDLE, first_size: DWORD, second: HANDLE, second_size: DWORD
) -> HRESULT:
    start: HANDLE = cython.cast(HANDLE, ring.samples)
    is_outside: cython.bint = (first and first_size and first - start > ring.size) or (
        second and second_size and second - start > ring.size
    )
    return c.DSERR_INVALIDPARAM if is_outside else 0


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def ring_set_notifications(
    ring: cython.pointer[Ring], notifications: cython.pointer[DSBPOSITIONNOTIFY], count: cython.int
) -> cython.void:
    c.enter_lock(c.mixer_lock)
    ring.notifications, ring.notification_count = notifications, count
    c.exit_lock(c.mixer_lock)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def ring_notify(ring: cython.pointer[Ring], start: DWORD, length: DWORD) -> cython.void:
    """Set the events whose offsets lie in the byte range that the cursor has just passed."""
    for index in range(ring.notification_count):
        offset: DWORD = ring.notifications[index].dwOffset
        distance: DWORD = offset - start if offset >= start else offset + ring.size - start
        if offset != c.DSBPN_OFFSETSTOP and distance < length:
            c.SetEvent(ring.notifications[index].hEventNotify)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def ring_notify_stop(ring: cython.pointer[Ring]) -> cython.void:
    for index in range(ring.notification_count):
        if ring.notifications[index].dwOffset == c.DSBPN_OFFSETSTOP:
            c.SetEvent(ring.notifications[index].hEventNotify)
