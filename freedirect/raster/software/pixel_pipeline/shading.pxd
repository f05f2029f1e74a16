from freedirect.raster.software.structs cimport Scratch

cdef void shade(Scratch *scratch) noexcept nogil
