from c_api cimport DWORD, HRESULT, UINT_PTR, Ring

cdef HRESULT ring_lock(Ring *ring, DWORD offset, DWORD size, UINT_PTR *first, DWORD *first_size, UINT_PTR *second, DWORD *second_size) noexcept nogil
cdef HRESULT ring_unlock(
    Ring *ring, UINT_PTR first, DWORD first_size, UINT_PTR second, DWORD second_size
) noexcept nogil
cdef void ring_notify(Ring *ring, DWORD start, DWORD length) noexcept nogil
cdef void ring_notify_stop(Ring *ring) noexcept nogil
