from c_api cimport HANDLE, RECT

cdef RECT visible_client_rect(HANDLE window) noexcept nogil
cdef void update_output_rects() noexcept nogil
cdef void mark_screen_dirty(RECT *rect) noexcept nogil
cdef void mark_all_dirty() noexcept nogil
cdef void start_polling_screen() noexcept nogil
cdef void request_repaint() noexcept nogil
