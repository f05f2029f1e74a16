from table cimport RECT, Plane

cdef RECT scale_bilinear(Plane *dest, Plane *frame, RECT changed, int filter) noexcept nogil
