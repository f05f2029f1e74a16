from table cimport DWORD

from freedirect.session.channels cimport Channel, Head, Message
from freedirect.session.frames cimport Frame
from freedirect.session.outside cimport Surroundings

cdef enum:
    WINDOW = 24  # of messages; and of the frames in one
    SLOTS = 32  # no fewer, and a divisor of 256
    MOST_IN_FLIGHT = 48

cdef struct Outgoing:
    Head head
    unsigned char *content  # null once it has all been acknowledged
    int size
    unsigned char number, serial
    int frames, sent, acknowledged
    int mending_until  # the frames before this were out when one was lost
    DWORD turn  # of its last frame, among all that the link has sent
    double time
    bint is_games, is_followed
    Message message

cdef class Window(Channel):
    cdef public unsigned char expected
    cdef public bint has_reliable_parts, has_unreliable_parts
    cdef Surroundings _surroundings
    cdef Outgoing _out[SLOTS]
    cdef dict _sendings
    cdef unsigned char _oldest, _next_reliable, _next_unreliable
    cdef int _in_flight
    cdef DWORD _turn, _received
    cdef double _round_trip, _spread, _wait

    cdef void pour(self, Head *head, unsigned char *content, int size, Message *message) noexcept nogil
    cdef void spill(self, Head *head, unsigned char *content, int size) noexcept nogil
    cdef void take_answer(self, Frame *frame) noexcept nogil
    cdef bint take_whole(self, Frame *frame) noexcept nogil
    cdef list take_part(self, Frame *frame)
