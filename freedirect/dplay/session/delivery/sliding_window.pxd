from c_api cimport DWORD

from freedirect.dplay.session.delivery.channels cimport Channel, RoutingHeader, Message
from freedirect.dplay.session.wire.frames cimport Frame
from freedirect.dplay.session.platform cimport OsServices

cdef enum:
    WINDOW = 24  # the most unacknowledged messages, and the most such frames of one message
    SLOT_COUNT = 32  # of the ring of outgoing messages: at least WINDOW, and a divisor of 256
    MAX_IN_FLIGHT = 48  # the most unacknowledged frames of all messages

cdef struct OutgoingMessage:
    RoutingHeader header
    unsigned char *content  # null once every frame is acknowledged
    int size
    unsigned char message_id, serial  # `serial` counts transmitted frames, with retransmissions
    int frame_count, frames_sent, frames_acked
    int recovery_end  # the value of `frames_sent` when a loss was detected
    DWORD send_order  # of its latest frame, among all frames of the link
    double send_time
    bint is_game_message, is_tracked  # a tracked message has an entry in `_pending_sends`
    Message message

cdef class SlidingWindow(Channel):
    cdef public unsigned char expected_id  # of the next reliable message to receive
    cdef public bint has_reliable_fragments, has_unreliable_fragments
    cdef OsServices _os_services
    cdef OutgoingMessage _outgoing[SLOT_COUNT]
    cdef dict _pending_sends
    cdef unsigned char _oldest_id, _next_reliable_id, _next_unreliable_id
    cdef int _frames_in_flight
    cdef DWORD _send_order, _bytes_received
    cdef double _round_trip, _round_trip_deviation, _timeout

    cdef void send_reliable(self, RoutingHeader *header, unsigned char *content, int size, Message *message) noexcept nogil
    cdef void send_unreliable(self, RoutingHeader *header, unsigned char *content, int size) noexcept nogil
    cdef void handle_ack(self, Frame *frame) noexcept nogil
    cdef bint accept_single_frame(self, Frame *frame) noexcept nogil
    cdef list accept_fragment(self, Frame *frame)
