from c_api cimport BOOL, HANDLE, RECT

cdef void add_update_rect(HANDLE window, RECT rect, BOOL with_children) noexcept nogil
cdef RECT clip_to_update_region(HANDLE window, RECT rect) noexcept nogil
