from table cimport RECT, Pane, Plane

cdef int fineness_for(int width, int height, int percent) noexcept nogil
cdef int detail_in(Pane *output) noexcept nogil
cdef void show_detail(RECT dest_rect, RECT clip, Plane source, RECT source_rect, Plane low_res) noexcept nogil
cdef void cover_detail(RECT rect) noexcept nogil
