from freedirect.raster.projection cimport ClipVertex, ViewportBounds

cdef void write_screen_position(float *out, ClipVertex *clip_vertex, ViewportBounds *viewport) noexcept nogil
