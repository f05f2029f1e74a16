from table cimport RECT

cdef void frame_drawn_on() noexcept nogil
cdef void frame_painted(RECT rect, int signal) noexcept nogil
cdef void frame_locked() noexcept nogil
cdef void frame_unlocked(RECT rect) noexcept nogil
cdef void palette_changed(int count) noexcept nogil
cdef void frame_ends(int signal) noexcept nogil
