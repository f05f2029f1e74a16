from c_api cimport DWORD

cdef enum:
    SLOT_COUNT = 256

cdef struct CacheSlot:
    DWORD key0, key1, key2
    void *value


cdef class RouteCache:
    cdef DWORD error
    cdef object _compute
    cdef list _values, _stale
    cdef CacheSlot _slots[SLOT_COUNT]

    cdef void *get(self, DWORD key0, DWORD key1, DWORD key2) noexcept nogil
