from table cimport RECT

cdef void frame_drawn_on() noexcept nogil
cdef void frame_copied(RECT area) noexcept nogil
cdef void frame_ends(int beat) noexcept nogil
