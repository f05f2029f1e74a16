from freedirect.raster.corners cimport Corner, View

cdef void write_screen_position(float *out, Corner *clip_vertex, View *view) noexcept nogil
