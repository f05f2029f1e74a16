from libc.string cimport memcmp, memcpy
from table cimport DWORD

from freedirect.session.outside cimport Outlet

# What became of something that arrived.
cdef enum Verdict:
    TAKEN, MALFORMED, REFUSED

# One of the game's. `sending` is a `Sending`, if the game wants to follow it.
cdef struct Message:
    DWORD sender, to, serial
    unsigned char *data
    int size
    bint is_guaranteed
    void *sending

# What says on the wire whom a message is from and to: two ids, two indexes, or nothing.
cdef struct Head:
    unsigned char data[8]
    int size

# Sizes on the wire.
cdef enum:
    ENVELOPE = 20
    WRAPPER = 8
    IDS = 8


cdef inline bint is_command(unsigned char *body, int size) noexcept nogil:
    return size >= 4 and memcmp(body, b"play", 4) == 0


cdef inline DWORD word_at(unsigned char *place) noexcept nogil:
    cdef DWORD word
    memcpy(&word, place, 4)
    return word


cdef Head head_of(bytes data) noexcept
cdef object sending_of(Message *message)


cdef class Channel:
    cdef public int size, stalled
    cdef public bint is_busy
    cdef readonly Outlet outlet


cdef class Spout(Channel):
    cdef void pour(self, unsigned char *data, int size, Message *message) noexcept nogil
