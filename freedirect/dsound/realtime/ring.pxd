from c_api cimport DWORD, HANDLE, HRESULT, Ring

cdef HRESULT ring_lock(Ring *ring, DWORD offset, DWORD size, HANDLE *first, DWORD *first_size, HANDLE *second, DWORD *second_size) noexcept nogil
cdef HRESULT ring_unlock(
    Ring *ring, HANDLE first, DWORD first_size, HANDLE second, DWORD second_size
) noexcept nogil
cdef void ring_notify(Ring *ring, DWORD start, DWORD length) noexcept nogil
cdef void ring_notify_stop(Ring *ring) noexcept nogil
