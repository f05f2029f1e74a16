from c_api cimport HANDLE


cdef class Platform:
    cdef void enter(self) noexcept nogil
    cdef void leave(self) noexcept nogil
    cdef void set_event(self, HANDLE event) noexcept nogil
    cdef double now(self) noexcept nogil


cdef class Writer:
    cdef int write_raw(self, unsigned char *data, int size) noexcept nogil
