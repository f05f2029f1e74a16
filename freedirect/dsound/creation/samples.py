"""This module allocates a buffer's sample memory. Duplicates share it, so it is counted."""

import cython
from cython import NULL, cast, declare, inline, int, void
from cython import pointer as ptr
from cython.cimports import c_api as c
from cython.cimports.c_api import BYTE, DWORD, HRESULT, Ring
from cython.cimports.freedirect.dsound.realtime.ring import ring_set_notifications
from cython.cimports.libc.stdlib import calloc, free
from cython.cimports.libc.string import memset

# Some games write a little outside a buffer, which was harmless on Windows. The reference count
# is at the start of the padding before the samples.
PADDING = declare(cython.const[int], 256)


def allocate_samples(ring: ptr[Ring], size: DWORD) -> HRESULT:
    """Give a ring, which has its format, silent memory of a whole number of sample frames."""
    if not c.DSBSIZE_MIN <= size <= c.DSBSIZE_MAX:
        return c.DSERR_INVALIDPARAM
    ring.frame_size = ring.format.frame_size
    ring.size = (size + ring.frame_size - 1) // ring.frame_size * ring.frame_size
    block = cast(ptr[BYTE], calloc(1, ring.size + 2 * PADDING))
    if not block:
        return c.E_OUTOFMEMORY
    ring.samples = block + PADDING
    share_samples(ring.samples)
    if ring.format.bits == 8:
        silence_samples(ring)
    return 0


def share_samples(samples: ptr[BYTE]) -> void:
    _reference_count(samples)[0] += 1


def release_samples(samples: ptr[BYTE]) -> void:
    _reference_count(samples)[0] -= 1
    if not _reference_count(samples)[0]:
        free(samples - PADDING)


def release_ring(ring: ptr[Ring]) -> void:
    """Free the notifications of a ring that has stopped, and its reference to the samples."""
    ring_set_notifications(ring, NULL, 0)
    release_samples(ring.samples)


def silence_samples(ring: ptr[Ring]) -> void:
    memset(ring.samples, 0x80 if ring.format.bits == 8 else 0, ring.size)


@inline
def _reference_count(samples: ptr[BYTE]) -> ptr[int]:
    return cast(ptr[int], samples - PADDING)
