from freedirect.raster.software.structs cimport Scratch

cdef int find_visible(Scratch *scratch, int first_row) noexcept nogil
cdef void test_batch(Scratch *scratch) noexcept nogil
