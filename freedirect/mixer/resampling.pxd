from libc.stdint cimport int64_t, uint32_t

cdef void resample(int *dest, short *source, uint32_t fraction, int64_t step, int count) noexcept nogil
