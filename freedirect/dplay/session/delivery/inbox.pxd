from c_api cimport DWORD, HANDLE

from freedirect.dplay.session.id_table cimport IdTable
from freedirect.dplay.session.platform cimport OsServices

cdef struct InboxItem:
    InboxItem *prev
    InboxItem *next
    DWORD sender, dest
    void *system_message  # a `SystemMessage`, or null for a game message
    int size
    unsigned char *data

cdef enum:
    MAX_PENDING_EVENTS = 8

# The players' Win32 events that `Inbox.unlock` will set.
cdef struct PendingEvents:
    int count
    HANDLE events[MAX_PENDING_EVENTS]


cdef class Inbox:
    cdef readonly int size, length  # in bytes, and in messages
    cdef IdTable counts  # the number of messages for each recipient
    cdef public tuple suppressed_types
    cdef int _max_size
    cdef InboxItem _sentinel
    cdef dict _system_messages
    cdef OsServices _os_services
    cdef bint _is_deferring_events
    cdef PendingEvents _pending_events

    cdef bint has_room(self) noexcept nogil
    cdef InboxItem *append(self, DWORD sender, DWORD dest, unsigned char *data, int size) noexcept nogil
    cdef InboxItem *find(self, DWORD *sender, DWORD *dest) noexcept nogil
    cdef void remove(self, InboxItem *item) noexcept nogil
    cdef void set_event(self, HANDLE event) noexcept nogil
    cdef void lock(self) noexcept nogil
    cdef void unlock(self) noexcept nogil
