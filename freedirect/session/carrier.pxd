from table cimport DWORD, HRESULT

from freedirect.session.channels cimport Message, Spout, Verdict
from freedirect.session.inbox cimport Inbox
from freedirect.session.memo cimport Memo
from freedirect.session.outside cimport Outlet
from freedirect.session.window cimport Window

# A route is a tuple, which nothing changes, and which a memo keeps alive.
cdef extern from "Python.h" nogil:
    Py_ssize_t count_stops "PyTuple_GET_SIZE" (void *route)
    void *stop_of "PyTuple_GET_ITEM" (void *route, Py_ssize_t index)


cdef class Remote:
    cdef public DWORD id
    cdef public int silence
    cdef public bint is_broken, has_ids
    cdef public Spout pipe
    cdef public Window link
    cdef public Outlet datagrams


cdef class Carrier:
    cdef readonly Inbox inbox
    cdef readonly object traffic
    cdef Memo outgoing, incoming, indexed, by_stream, by_datagram
    cdef DWORD _serial

    cdef HRESULT send(self, Message *message) noexcept nogil
    cdef Verdict accept(self, Remote peer, unsigned char *content, int size) noexcept nogil
    cdef Verdict hand_in(self, Memo routes, Remote peer, DWORD sender, DWORD to, unsigned char *data, int size) noexcept nogil
