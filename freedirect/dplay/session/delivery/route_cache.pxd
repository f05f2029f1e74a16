from c_api cimport DWORD

cdef enum:
    # The open-addressing hash table has from 2 ** MIN_BITS to 2 ** MAX_BITS slots.
    MIN_BITS = 8
    MAX_BITS = 16

cdef struct CacheSlot:
    DWORD key0, key1, key2
    void *value


cdef class RouteCache:
    cdef DWORD error
    cdef object _compute
    cdef list _values, _stale  # these own the objects that the slots point to, or once pointed to
    cdef list _used  # the indexes of the slots that have a value
    cdef CacheSlot *_slots
    cdef int _bits

    cdef void *get(self, DWORD key0, DWORD key1, DWORD key2) noexcept nogil
