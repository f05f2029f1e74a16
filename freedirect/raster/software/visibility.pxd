from freedirect.raster.software.work cimport Bench

cdef int find_visible(Bench *bench, int first_row) noexcept nogil
cdef void test_batch(Bench *bench) noexcept nogil
