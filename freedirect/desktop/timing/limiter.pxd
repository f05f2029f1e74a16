from c_api cimport RECT

cdef void note_screen_drawn() noexcept nogil
cdef void note_rect_drawn(RECT rect, int signal) noexcept nogil
cdef void note_screen_locked() noexcept nogil
cdef void note_screen_unlocked(RECT rect) noexcept nogil
cdef void note_palette_change(int count) noexcept nogil
cdef void signal_frame_end(int signal) noexcept nogil
