from table cimport HANDLE, POINT, Zoom

cdef HANDLE visible_region(HANDLE window) noexcept nogil
cdef void rescale_region(HANDLE region, POINT over, POINT under) noexcept nogil
cdef void scale_window_region(HANDLE window, Zoom before) noexcept nogil
