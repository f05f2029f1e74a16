from freedirect.raster.software.work cimport Bench, Colour

cdef Colour widen(Bench *bench) noexcept nogil
cdef void narrow(Bench *bench, Colour *colour) noexcept nogil
