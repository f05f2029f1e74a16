from table cimport HANDLE


cdef class Surroundings:
    cdef void enter(self) noexcept nogil
    cdef void leave(self) noexcept nogil
    cdef void wake(self, HANDLE event) noexcept nogil
    cdef double now(self) noexcept nogil


cdef class Outlet:
    cdef int put(self, unsigned char *data, int size) noexcept nogil
