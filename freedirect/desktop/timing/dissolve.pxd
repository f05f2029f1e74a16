from libc.stdint cimport int64_t
from c_api cimport Plane

cdef bint is_dissolving(int64_t now) noexcept nogil
cdef void detect_dissolve(Plane plane, int64_t now) noexcept nogil
