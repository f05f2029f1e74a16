from freedirect.raster.software.structs cimport Job, Scratch
from libc.stdint cimport int64_t

# `x` is where a triangle's edge crosses the current row, with 32 bits of fraction.
cdef struct Edge:
    int64_t x
    int64_t step

cdef void draw_band(Scratch *scratch, Job *job, int band) noexcept nogil
