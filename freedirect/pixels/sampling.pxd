from freedirect.pixels.combine cimport BlitJob
from table cimport RECT, Plane

cdef void draw_piece(BlitJob *job, RECT rect, RECT piece, Plane *source) noexcept nogil
