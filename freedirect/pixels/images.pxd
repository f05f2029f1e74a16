from c_api cimport RECT, Image, ColourKey, Plane

cdef RECT find_changed_rect(Plane a, Plane b) noexcept nogil
cdef void copy_bytes(Plane dest, Plane source) noexcept nogil
cdef bint convert_image(Image dest, Image source, RECT source_rect, ColourKey key) noexcept nogil
