from freedirect.raster.software.work cimport Bench, Shape, Span, Triangle

cdef void add_fragments(Bench *bench, Triangle *triangle, Shape *shape, Span *spans, int count) noexcept nogil
