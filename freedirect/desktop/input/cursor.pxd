from c_api cimport POINT

cdef POINT cursor_to_virtual(POINT point) noexcept nogil
cdef void update_cursor_clip() noexcept nogil
