from table cimport RECT, Image, Key, Plane

cdef RECT differing(Plane a, Plane b) noexcept nogil
cdef void copy_bytes(Plane dest, Plane source) noexcept nogil
cdef bint convert(Image dest, Image source, RECT source_rect, Key key) noexcept nogil
