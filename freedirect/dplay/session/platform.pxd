from c_api cimport HANDLE


cdef class OsServices:
    cdef void acquire_lock(self) noexcept nogil
    cdef void release_lock(self) noexcept nogil
    cdef void set_event(self, HANDLE event) noexcept nogil
    cdef double now(self) noexcept nogil


cdef class Writer:
    cdef int write_raw(self, unsigned char *data, int size) noexcept nogil
