from table cimport RECT, Pane, Plane

cdef int fineness_for(int width, int height, int percent) noexcept nogil
cdef int detail_in(Pane *pane) noexcept nogil
cdef void show_detail(RECT area, RECT piece, Plane fine, RECT taken, Plane expected) noexcept nogil
cdef void cover_detail(RECT area) noexcept nogil
