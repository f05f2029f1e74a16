"""What playing and capturing share: memory that wraps around, and events at places in it."""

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
    """With no ring, it only clears the results."""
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
    stray: cython.bint = (first and first_size and first - start > ring.size) or (
        second and second_size and second - start > ring.size
    )
    return c.DSERR_INVALIDPARAM if stray else 0


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def ring_mark(
    ring: cython.pointer[Ring], marks: cython.pointer[DSBPOSITIONNOTIFY], count: cython.int
) -> cython.void:
    c.enter_lock(c.mixer_lock)
    ring.marks, ring.mark_count = marks, count
    c.exit_lock(c.mixer_lock)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def ring_announce(ring: cython.pointer[Ring], start: DWORD, length: DWORD) -> cython.void:
    """The cursor has passed these bytes."""
    for index in range(ring.mark_count):
        offset: DWORD = ring.marks[index].dwOffset
        distance: DWORD = offset - start if offset >= start else offset + ring.size - start
        if offset != c.DSBPN_OFFSETSTOP and distance < length:
            c.SetEvent(ring.marks[index].hEventNotify)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def ring_announce_stop(ring: cython.pointer[Ring]) -> cython.void:
    for index in range(ring.mark_count):
        if ring.marks[index].dwOffset == c.DSBPN_OFFSETSTOP:
            c.SetEvent(ring.marks[index].hEventNotify)
