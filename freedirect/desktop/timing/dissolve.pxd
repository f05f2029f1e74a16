from libc.stdint cimport int64_t
from table cimport Plane

cdef bint is_dissolving(int64_t now) noexcept nogil
cdef void detect_dissolve(Plane plane, int64_t now) noexcept nogil
