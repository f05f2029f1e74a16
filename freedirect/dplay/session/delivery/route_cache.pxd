from c_api cimport DWORD

cdef enum:
    SLOT_COUNT = 256  # of the open-addressing hash table

cdef struct CacheSlot:
    DWORD key0, key1, key2
    void *value


cdef class RouteCache:
    cdef DWORD error
    cdef object _compute
    cdef list _values, _stale  # these own the objects that the slots point to, or once pointed to
    cdef CacheSlot _slots[SLOT_COUNT]

    cdef void *get(self, DWORD key0, DWORD key1, DWORD key2) noexcept nogil
