from freedirect.raster.software.work cimport Bench, Shape, Triangle

cdef void set_depths(Bench *bench, Triangle *triangle, Shape *shape) noexcept nogil
cdef int find_visible(Bench *bench, int first_row) noexcept nogil
cdef void test_batch(Bench *bench) noexcept nogil
