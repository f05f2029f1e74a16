from table cimport DWORD, WORD

from freedirect.raster.software.work cimport Bench, Slope, Span

# A fragment's numbers, or their change from one pixel to the next. They are free to wrap around.
cdef struct Values:
    WORD colours[8]  # with 8 bits of fraction
    DWORD coordinates[4]

cdef void add_run(Bench *bench, Values *start, Values *step, int *levels, int count) noexcept nogil
cdef void spread_thresholds(WORD *to, Span *span) noexcept nogil
cdef void spread_fog(float *to, Slope *depth, int x, int y, int count) noexcept nogil
