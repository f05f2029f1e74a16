from c_api cimport DWORD, HRESULT

from freedirect.dplay.session.delivery.channels cimport Message, TcpChannelBase, ReceiveResult
from freedirect.dplay.session.delivery.inbox cimport Inbox
from freedirect.dplay.session.delivery.route_cache cimport RouteCache
from freedirect.dplay.session.platform cimport Writer
from freedirect.dplay.session.roster_base cimport RosterBase
from freedirect.dplay.session.delivery.sliding_window cimport SlidingWindow

# A route is a tuple of `RouteStep`s. It is immutable, and a `RouteCache` keeps it alive.
cdef extern from "Python.h" nogil:
    Py_ssize_t route_length "PyTuple_GET_SIZE" (void *route)
    void *route_step "PyTuple_GET_ITEM" (void *route, Py_ssize_t index)


cdef class PeerBase:
    cdef public DWORD id
    cdef public int idle_seconds
    cdef public bint is_broken  # we can no longer send to it
    cdef public bint has_player_ids  # its game messages begin with the sender's and recipient's ids
    cdef public TcpChannelBase tcp_channel
    cdef public SlidingWindow link  # None unless the session has DPSESSION_DIRECTPLAYPROTOCOL
    cdef public Writer udp_writer
    cdef public object tcp_address


cdef class SessionBase:
    cdef public RosterBase roster
    cdef public object hosting
    cdef public bint uses_reliable_links
    cdef list _peer_list
    cdef int _peer_count

    cdef bint has_unsent(self) noexcept nogil


cdef class Forwarder:
    cdef readonly Inbox inbox
    cdef readonly SessionBase session  # None unless a session is open
    cdef readonly object router
    cdef RouteCache outgoing, incoming, incoming_by_index, by_tcp_address, by_udp_address
    cdef DWORD _send_count

    cdef HRESULT send(self, Message *message) noexcept nogil
    cdef ReceiveResult receive(self, PeerBase peer, unsigned char *content, int size) noexcept nogil
    cdef ReceiveResult route_incoming(self, RouteCache routes, PeerBase peer, DWORD sender, DWORD dest, unsigned char *data, int size) noexcept nogil
