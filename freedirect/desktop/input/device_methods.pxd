from c_api cimport HANDLE

cdef void update_mouse_capture() noexcept nogil
cdef bint is_keyboard_exclusive(HANDLE window) noexcept nogil
