from libc.stdint cimport int64_t
from table cimport Plane

cdef bint is_dissolving(int64_t now) noexcept nogil
cdef void look_for_dissolve(Plane plane, int64_t now) noexcept nogil
