from freedirect.raster.software.work cimport Bench

cdef void shade(Bench *bench) noexcept nogil
