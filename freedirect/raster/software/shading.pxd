from freedirect.raster.software.work cimport Scratch

cdef void shade(Scratch *scratch) noexcept nogil
