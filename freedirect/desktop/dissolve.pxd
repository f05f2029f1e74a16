from libc.stdint cimport int64_t
from table cimport Plane

cdef bint is_dissolving(Plane picture, int64_t now) noexcept nogil
