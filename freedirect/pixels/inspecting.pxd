from table cimport RECT, Plane

cdef RECT differing(Plane one, Plane other) noexcept nogil
cdef void copy_bytes(Plane target, Plane source) noexcept nogil
