from table cimport DWORD, HANDLE

from freedirect.session.outside cimport Surroundings

cdef struct Letter:
    Letter *before
    Letter *after
    DWORD sender, to
    bint is_notice
    int size
    unsigned char *data

cdef enum:
    MOST_DUE = 8

cdef struct Due:
    int count
    HANDLE events[MOST_DUE]


cdef class Inbox:
    cdef readonly int size, length
    cdef public tuple hidden
    cdef int _limit
    cdef Letter _ends
    cdef dict _notices
    cdef Surroundings _surroundings
    cdef bint _is_gathering
    cdef Due _due

    cdef bint has_room(self) noexcept nogil
    cdef Letter *put(self, DWORD sender, DWORD to, unsigned char *data, int size) noexcept nogil
    cdef Letter *find(self, DWORD *sender, DWORD *to) noexcept nogil
    cdef void remove(self, Letter *letter) noexcept nogil
    cdef object content_of(self, Letter *letter)
    cdef void wake(self, HANDLE event) noexcept nogil
    cdef void lock(self) noexcept nogil
    cdef void unlock(self) noexcept nogil
