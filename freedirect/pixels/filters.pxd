from table cimport RECT, Plane

cdef RECT enlarge(Plane *dest, RECT viewport, Plane *frame, RECT changed, int filter) noexcept nogil
cdef RECT showing(RECT viewport, Plane *frame, RECT rect) noexcept nogil
