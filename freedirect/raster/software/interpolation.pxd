from freedirect.raster.software.work cimport Scratch, TriangleSetup, Span, Triangle

cdef void add_fragments(Scratch *scratch, Triangle *triangle, TriangleSetup *setup, Span *spans, int count) noexcept nogil
