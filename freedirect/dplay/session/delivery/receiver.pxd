from c_api cimport DWORD

from freedirect.dplay.session.delivery.forwarder cimport Forwarder
from freedirect.dplay.session.delivery.inbox cimport Inbox


cdef class Receiver:
    cdef public long long malformed_count, rejected_count  # of dropped packets
    cdef readonly Inbox inbox
    cdef Forwarder _forwarder

    cdef void on_datagram(self, unsigned char *data, int size, DWORD ip, int port) noexcept nogil
    cdef void on_search_datagram(self, unsigned char *data, int size, DWORD ip, int port) noexcept nogil


cdef class StreamParser:
    cdef Receiver _receiver
    cdef DWORD _ip
    cdef int _port, _buffered, _needed  # `_needed` is the next message's size, if known
    cdef unsigned char *_buffer

    cdef bint parse(self, unsigned char *data, int size) noexcept nogil
