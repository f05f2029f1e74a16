from c_api cimport DWORD

from freedirect.raster.software.structs cimport TexelOffsets

cdef void address_texels(TexelOffsets *out, DWORD *coordinates, int count, int mode, bint bilinear, int size, int pitch) noexcept nogil
