from table cimport RECT

cdef void frame_drawn_on() noexcept nogil
cdef void frame_painted(RECT area, int beat) noexcept nogil
cdef void frame_locked() noexcept nogil
cdef void frame_unlocked(RECT area) noexcept nogil
cdef void palette_changed(int count) noexcept nogil
cdef void frame_ends(int beat) noexcept nogil
