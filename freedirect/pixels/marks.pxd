from table cimport BYTE, DWORD, RECT, Plane

cdef void mark(Plane marks, RECT area, bint on) noexcept nogil
cdef void mark_differences(Plane marks, Plane one, Plane other) noexcept nogil
cdef RECT marked_in_row(Plane *marks, int y) noexcept nogil
cdef void spread(Plane *fine, Plane *marks, RECT span, DWORD *row) noexcept nogil
