from freedirect.pixels.combine cimport Job
from table cimport BYTE, RECT, Plane

cdef void draw(Job *job, RECT area, RECT piece, Plane *source) noexcept nogil
cdef void gather(Plane *line, BYTE *origin, int *offsets) noexcept nogil
