from table cimport POINT

cdef POINT cursor_to_virtual(POINT point) noexcept nogil
cdef void confine_pointer() noexcept nogil
