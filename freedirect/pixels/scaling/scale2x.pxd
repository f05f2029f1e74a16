from c_api cimport DWORD, Plane

cdef void scale2x_row(DWORD *dest, Plane *frame, int y, int left, int right) noexcept nogil
