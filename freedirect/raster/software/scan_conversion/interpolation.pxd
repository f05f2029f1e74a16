from freedirect.raster.software.structs cimport Scratch, TriangleSetup, Span, Triangle

cdef void add_fragments(Scratch *scratch, Triangle *triangle, TriangleSetup *setup, Span *spans, int count) noexcept nogil
