from c_api cimport HANDLE, POINT, Zoom

cdef HANDLE visible_region(HANDLE window) noexcept nogil
cdef void rescale_region(HANDLE region, POINT numerator, POINT denominator) noexcept nogil
cdef void scale_window_region(HANDLE window, Zoom old_zoom) noexcept nogil
