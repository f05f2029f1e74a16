from table cimport RECT, Image

cdef RECT align_to_cells(Image *packed, RECT rect) noexcept nogil
cdef Image unpack(Image *packed, RECT rect) noexcept nogil
cdef void pack(Image *packed, RECT rect, Image *unpacked) noexcept nogil
