from c_api cimport DWORD

from freedirect.raster.software.structs cimport Scratch

cdef DWORD *read_texture(Scratch *scratch, int stage) noexcept nogil
