from libc.stdint cimport int64_t

# `x` is where a triangle's edge crosses the current row, with 32 bits of fraction.
cdef struct Edge:
    int64_t x
    int64_t step
