from table cimport DWORD

from freedirect.session.carrier cimport Carrier
from freedirect.session.inbox cimport Inbox


cdef class Intake:
    cdef public long long malformed, refused
    cdef readonly Inbox inbox
    cdef Carrier _carrier

    cdef void datagram(self, unsigned char *data, int size, DWORD ip, int port) noexcept nogil
    cdef void query(self, unsigned char *data, int size, DWORD ip, int port) noexcept nogil


cdef class Stream:
    cdef Intake _intake
    cdef DWORD _ip
    cdef int _port, _kept, _needed
    cdef unsigned char *_rest

    cdef bint take(self, unsigned char *data, int size) noexcept nogil
