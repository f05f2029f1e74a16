from table cimport RECT, Colours, Plane

cdef RECT update(Plane *copy, Plane *original) noexcept nogil
cdef void expand(Plane *target, Plane *source, Colours *colours) noexcept nogil
