from freedirect.raster.software.work cimport Bench, Colour

cdef Colour combine_stages(Bench *bench) noexcept nogil
cdef void discard(Bench *bench, Colour *colour, int test, int reference) noexcept nogil
