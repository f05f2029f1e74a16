from table cimport DWORD

from freedirect.raster.software.work cimport Scratch

cdef DWORD *read_texture(Scratch *scratch, int stage) noexcept nogil
