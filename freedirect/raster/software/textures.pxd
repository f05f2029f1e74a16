from table cimport DWORD

from freedirect.raster.software.work cimport Bench

cdef DWORD *read_texture(Bench *bench, int stage) noexcept nogil
