from freedirect.raster.software.work cimport Bench, Colour

cdef void fetch(Bench *bench) noexcept nogil
cdef Colour old_colour(Bench *bench) noexcept nogil
cdef void write(Bench *bench, Colour *colour) noexcept nogil
