from c_api cimport RECT, Plane

cdef RECT scale_to_viewport(Plane *dest, RECT viewport, Plane *frame, RECT changed, int filter) noexcept nogil
cdef RECT map_to_viewport(RECT viewport, Plane *frame, RECT rect) noexcept nogil
