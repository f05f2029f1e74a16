from table cimport HANDLE

cdef void follow_pointer_release() noexcept nogil
cdef bint is_keyboard_exclusive(HANDLE window) noexcept nogil
