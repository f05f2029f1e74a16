from table cimport BYTE, DWORD, RECT, Plane

cdef void mark(Plane mask, RECT rect, bint value) noexcept nogil
cdef void mark_differences(Plane mask, Plane a, Plane b) noexcept nogil
cdef RECT marked_in_row(Plane *mask, int y) noexcept nogil
cdef void spread(Plane *high_res, Plane *mask, RECT span, DWORD *row) noexcept nogil
