from table cimport DWORD

from freedirect.raster.software.work cimport Neighbours

cdef void address(Neighbours *to, DWORD *places, int count, int mode, bint smooth, int size, int pitch) noexcept nogil
