from c_api cimport DWORD

from freedirect.raster.software.structs cimport Scratch, TriangleSetup, Triangle

cdef void set_depths(Scratch *scratch, Triangle *triangle, TriangleSetup *setup) noexcept nogil
cdef void set_ramp(Scratch *scratch, DWORD step) noexcept nogil
