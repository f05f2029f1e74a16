from table cimport DWORD, Plane

cdef void doubled_row(DWORD *to, Plane *frame, int y, int left, int right) noexcept nogil
