from table cimport HANDLE, RECT

cdef RECT client_area(HANDLE window) noexcept nogil
cdef void screen_follow_windows() noexcept nogil
cdef void screen_touch(RECT *rect) noexcept nogil
cdef void screen_refresh() noexcept nogil
cdef void screen_watch() noexcept nogil
cdef void screen_expose() noexcept nogil
