from libc.string cimport memcmp, memcpy
from c_api cimport DWORD

from freedirect.dplay.session.platform cimport Writer

# The outcome of handling a received packet.
cdef enum ReceiveResult:
    ACCEPTED, MALFORMED, REJECTED

# A game message. `pending` is its `PendingSend` if its end must be tracked, and otherwise null.
cdef struct Message:
    DWORD sender, dest
    DWORD send_number  # the same for every machine that the message goes to
    unsigned char *data
    int size
    bint is_guaranteed
    void *pending
    DWORD message_id, priority  # both are 0 unless the game used SendEx

# This names a message's sender and recipient: two player ids, their short forms, or nothing.
cdef struct RoutingHeader:
    unsigned char data[8]
    int size

# The sizes of the envelope (the outer header), of a PLAYERWRAPPER command, and of two player ids.
cdef enum:
    ENVELOPE_SIZE = 20
    WRAPPER_SIZE = 8
    IDS_SIZE = 8


# A command is a message of the protocol itself, as opposed to a game message.
cdef inline bint is_command(unsigned char *body, int size) noexcept nogil:
    return size >= 4 and memcmp(body, b"play", 4) == 0


cdef inline DWORD read_dword(unsigned char *data) noexcept nogil:
    cdef DWORD value
    memcpy(&value, data, 4)
    return value


cdef RoutingHeader header_from_bytes(bytes data) noexcept
cdef object new_pending_send(Message *message)
cdef object add_pending_part(Message *message)


cdef class Channel:
    cdef public int size, stalled_seconds  # the bytes queued, and the time without progress
    cdef public bint is_busy  # some data is still unsent or unacknowledged
    cdef readonly Writer writer


cdef class TcpChannelBase(Channel):
    cdef void send_raw(self, unsigned char *data, int size, Message *message) noexcept nogil
