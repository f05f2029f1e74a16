from table cimport POINT

cdef POINT to_game(POINT point) noexcept nogil
