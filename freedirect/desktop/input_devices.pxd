from table cimport HANDLE

cdef void follow_pointer_release() noexcept nogil
cdef bint is_keyboard_taken(HANDLE window) noexcept nogil
