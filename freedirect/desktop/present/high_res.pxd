from c_api cimport RECT, OutputWindow, Plane

cdef int render_scale_for(int width, int height, int percent) noexcept nogil
cdef int high_res_scale_of(OutputWindow *output) noexcept nogil
cdef void store_high_res(RECT dest_rect, RECT clip, Plane source, RECT source_rect, Plane low_res) noexcept nogil
cdef void invalidate_high_res(RECT rect) noexcept nogil
