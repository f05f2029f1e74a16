from libc.string cimport memcmp, memcpy
from c_api cimport DWORD

from freedirect.dplay.session.platform cimport Writer

# The outcome of handling a received packet.
cdef enum ReceiveResult:
    ACCEPTED, MALFORMED, REFUSED

# A game message. `pending` is its `PendingSend` if the game used SendEx, and otherwise null.
cdef struct Message:
    DWORD sender, dest, serial
    unsigned char *data
    int size
    bint is_guaranteed
    void *pending

# The bytes that name a message's sender and recipient: two ids, two indexes, or nothing.
cdef struct RoutingHeader:
    unsigned char data[8]
    int size

# The sizes of the envelope, of a PLAYERWRAPPER command, and of the two player ids.
cdef enum:
    ENVELOPE_SIZE = 20
    WRAPPER_SIZE = 8
    IDS_SIZE = 8


cdef inline bint is_command(unsigned char *body, int size) noexcept nogil:
    return size >= 4 and memcmp(body, b"play", 4) == 0


cdef inline DWORD read_dword(unsigned char *data) noexcept nogil:
    cdef DWORD word
    memcpy(&word, data, 4)
    return word


cdef RoutingHeader header_from_bytes(bytes data) noexcept
cdef object add_pending_part(Message *message)


cdef class Channel:
    cdef public int size, stalled_seconds
    cdef public bint is_busy
    cdef readonly Writer writer


cdef class TcpChannelBase(Channel):
    cdef void send_raw(self, unsigned char *data, int size, Message *message) noexcept nogil
