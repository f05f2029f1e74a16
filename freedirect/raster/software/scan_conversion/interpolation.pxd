from freedirect.raster.software.structs cimport Scratch, Span, Triangle, TriangleSetup

# A sample holds the interpolants' values at a pixel, and the inverses of their divisors.
cdef struct Sample:
    double values[6]
    double inverses[3]

cdef void add_fragments(Scratch *scratch, Triangle *triangle, TriangleSetup *setup, Span *spans, int count) noexcept nogil
