from freedirect.raster.corners cimport Corner, View

cdef void write_place(float *to, Corner *corner, View *view) noexcept nogil
