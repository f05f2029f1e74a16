# The fixed-point formats on the way from a sample to the sums.
cdef enum:
    WEIGHT_BITS = 14  # of a filter's weights, and so of the fraction of a resampled value
    GAIN_BITS = 30
    SUM_BITS = 4  # leaves room for 1,024 voices at full scale, and for a filter's overshoot


cdef inline short clipped(int value) noexcept nogil:
    return max(-32768, min(value, 32767))


cdef inline int rounded(int value, int bits) noexcept nogil:
    return ((value >> bits - 1) + 1) >> 1
