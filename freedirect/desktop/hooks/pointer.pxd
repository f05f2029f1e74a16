from table cimport POINT

cdef POINT pointer_to_game(POINT point) noexcept nogil
cdef void confine_pointer() noexcept nogil
