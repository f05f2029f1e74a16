"""This module locks ring buffers and sets their notification events, for playback and capture."""

from cython import NULL, bint, cast, sizeof, void
from cython import address as addr
from cython import pointer as ptr
from cython.cimports import c_api as c
from cython.cimports.c_api import DSBPOSITIONNOTIFY, DWORD, HRESULT, UINT_PTR, Ring
from cython.cimports.freedirect.dsound.realtime.mixer_lock import lock_mixer, unlock_mixer
from cython.cimports.libc.stdlib import free, malloc
from cython.cimports.libc.string import memcpy


def ring_lock(
    ring: ptr[Ring],
    offset: DWORD,
    size: DWORD,
    first: ptr[UINT_PTR],
    first_size: ptr[DWORD],
    second: ptr[UINT_PTR],
    second_size: ptr[DWORD],
) -> HRESULT:
    """Return the one or two regions of a lock. If `ring` is null, clear the outputs and fail."""
    valid: bint = ring and first and first_size and offset < ring.size and 0 < size <= ring.size
    size_to_end: DWORD = min(size, ring.size - offset) if valid else 0
    wrapped_size: DWORD = size - size_to_end if valid else 0
    start: UINT_PTR = cast(UINT_PTR, ring.samples) if valid else 0
    if first:
        first[0] = start + offset if valid else 0
    if first_size:
        first_size[0] = size_to_end
    if second:
        second[0] = start if wrapped_size else 0
    if second_size:
        second_size[0] = wrapped_size if second else 0
    return 0 if valid else c.DSERR_INVALIDPARAM


def ring_unlock(
    ring: ptr[Ring], first: UINT_PTR, first_size: DWORD, second: UINT_PTR, second_size: DWORD
) -> HRESULT:
    start: UINT_PTR = cast(UINT_PTR, ring.samples)
    is_outside: bint = (first and first_size and first - start > ring.size) or (
        second and second_size and second - start > ring.size
    )
    return c.DSERR_INVALIDPARAM if is_outside else 0


def notify_set_notification_positions(
    self: ptr[c.RingOwner], count: DWORD, notifications: ptr[DSBPOSITIONNOTIFY]
) -> HRESULT:
    size: DWORD = count * sizeof(DSBPOSITIONNOTIFY)
    if count > c.DSBNOTIFICATIONS_MAX or not c.can_access(
        cast(UINT_PTR, notifications), size, False
    ):
        return c.DSERR_INVALIDPARAM
    for index in range(count):
        offset: DWORD = notifications[index].dwOffset
        if offset >= self.ring.size and offset != c.DSBPN_OFFSETSTOP:
            return c.DSERR_INVALIDPARAM
    if self.ring.is_running:
        return c.DSERR_INVALIDCALL
    copy: ptr[DSBPOSITIONNOTIFY] = NULL
    if count:
        copy = cast(ptr[DSBPOSITIONNOTIFY], malloc(size))
        if not copy:
            return c.DSERR_OUTOFMEMORY
        memcpy(copy, notifications, size)
    ring_set_notifications(addr(self.ring), copy, count)
    return 0


def ring_set_notifications(
    ring: ptr[Ring], notifications: ptr[DSBPOSITIONNOTIFY], count: DWORD
) -> void:
    """Replace the ring's notifications. The ring takes over the array, which is from `malloc`."""
    previous = ring.notifications
    if previous != notifications:
        lock_mixer()
        ring.notifications, ring.notification_count = notifications, count
        unlock_mixer()
        free(previous)


def ring_notify(ring: ptr[Ring], start: DWORD, length: DWORD) -> void:
    """Set the events whose offsets lie in the byte range that the cursor has just passed."""
    for index in range(ring.notification_count):
        offset: DWORD = ring.notifications[index].dwOffset
        distance: DWORD = offset - start if offset >= start else offset + ring.size - start
        if offset != c.DSBPN_OFFSETSTOP and distance < length:
            c.SetEvent(ring.notifications[index].hEventNotify)


def ring_notify_stop(ring: ptr[Ring]) -> void:
    for index in range(ring.notification_count):
        if ring.notifications[index].dwOffset == c.DSBPN_OFFSETSTOP:
            c.SetEvent(ring.notifications[index].hEventNotify)
