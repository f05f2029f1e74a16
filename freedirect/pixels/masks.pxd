from c_api cimport BYTE, DWORD, RECT, Plane

cdef void fill_mask(Plane mask, RECT rect, bint value) noexcept nogil
cdef void mark_differences(Plane mask, Plane a, Plane b) noexcept nogil
cdef RECT find_marked_span(Plane *mask, int y) noexcept nogil
cdef void upscale_marked(Plane *high_res, Plane *mask, RECT span, DWORD *row) noexcept nogil
