from freedirect.pixels.combine cimport Job
from table cimport RECT, Plane

cdef void draw(Job *job, RECT area, RECT piece, Plane *source) noexcept nogil
