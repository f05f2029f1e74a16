from table cimport DWORD

from freedirect.raster.software.work cimport Bench, Shape, Triangle

cdef void set_depths(Bench *bench, Triangle *triangle, Shape *shape) noexcept nogil
cdef void set_ramp(Bench *bench, DWORD step) noexcept nogil
