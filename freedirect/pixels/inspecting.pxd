from table cimport RECT, Image, Key, Plane

cdef RECT differing(Plane one, Plane other) noexcept nogil
cdef void copy_bytes(Plane target, Plane source) noexcept nogil
cdef bint convert(Image target, Image source, RECT taken, Key key) noexcept nogil
