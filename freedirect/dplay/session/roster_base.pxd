from c_api cimport DPPLAYER_LOCAL, DWORD

from freedirect.dplay.session.id_table cimport IdTable, value_of

# These read an object that only the holder of DirectPlay's lock may replace, so they need no GIL.
cdef extern from "Python.h" nogil:
    void *bytes_data "PyBytes_AS_STRING" (void *data)
    Py_ssize_t bytes_size "PyBytes_GET_SIZE" (void *data)
    void *list_item "PyList_GET_ITEM" (void *items, Py_ssize_t index)


cdef class Record:
    cdef public list replies  # None until the game asks for one


cdef class EntryBase(Record):
    cdef public DWORD id, flags
    cdef public DWORD owner  # the id of the machine that made the entry
    cdef public DWORD parent  # the id of the group that a group was created in, or 0
    cdef public bint is_group, is_machine, is_local
    cdef public bytes data
    cdef void *local_bytes  # the data that the game has set with DPSET_LOCAL
    cdef DWORD local_size

    cdef bint set_local_data(self, void *data, DWORD size) noexcept nogil


cdef class RosterBase(Record):
    cdef public EntryBase root
    cdef public DWORD last_serial
    cdef IdTable entries  # the address of each entry


cdef inline DWORD api_flags_of(EntryBase entry) noexcept nogil:
    return entry.flags | DPPLAYER_LOCAL * entry.is_local


# Return the `EntryBase` of a group or of a player, or null.
cdef inline void *find_in_roster(RosterBase roster, DWORD dpid, bint is_group) noexcept nogil:
    cdef void *entry = <void *>value_of(roster.entries, dpid)
    if not entry or (<EntryBase>entry).is_machine:
        return NULL
    return entry if (<EntryBase>entry).is_group == is_group else NULL
