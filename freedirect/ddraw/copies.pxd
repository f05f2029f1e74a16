from table cimport DWORD, Decoded

cdef bint allot(Decoded *entry, DWORD size) noexcept nogil
cdef void favour(Decoded *entry) noexcept nogil
cdef void evict_texture(Decoded *entry) noexcept nogil
