from table cimport SurfaceState

cdef void close_contexts(SurfaceState *surface) noexcept nogil
