from table cimport DWORD, Decoded

cdef bint allot(Decoded *copy, DWORD size) noexcept nogil
cdef void favour(Decoded *copy) noexcept nogil
cdef void discard(Decoded *copy) noexcept nogil
