from table cimport RECT, Image

cdef RECT whole_cells(Image *packed, RECT area) noexcept nogil
cdef Image unpack(Image *packed, RECT area) noexcept nogil
cdef void pack(Image *packed, RECT area, Image *unpacked) noexcept nogil
