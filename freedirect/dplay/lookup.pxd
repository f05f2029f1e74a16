# These functions find the open session's objects, and are inlined into DirectPlay's methods.
from c_api cimport DWORD, PlayState

from freedirect.dplay.session.delivery.forwarder cimport Forwarder, SessionBase
from freedirect.dplay.session.roster_base cimport RosterBase, find_in_roster


# Return the open session's `SessionBase`, or null.
cdef inline void *session_of(PlayState *play) noexcept nogil:
    if (<Forwarder>play.forwarder).session is None:
        return NULL
    return <void *>(<Forwarder>play.forwarder).session


cdef inline void *roster_of(PlayState *play) noexcept nogil:
    cdef void *session = session_of(play)
    return <void *>(<SessionBase>session).roster if session else NULL


# Return the `EntryBase` of a group or of a player, or null.
cdef inline void *find_entry(PlayState *play, DWORD dpid, bint is_group) noexcept nogil:
    cdef void *roster = roster_of(play)
    return find_in_roster(<RosterBase>roster, dpid, is_group) if roster else NULL
