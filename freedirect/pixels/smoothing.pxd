from table cimport RECT, Plane

cdef RECT smooth(Plane *target, Plane *frame, RECT changed, int filter) noexcept nogil
