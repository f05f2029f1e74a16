# These are the fraction bits of the mixer's fixed-point formats.
cdef enum:
    WEIGHT_BITS = 14  # for filter weights, and therefore for resampled values
    GAIN_BITS = 30
    MIX_BITS = 4  # for the sum; leaves room for 1,024 voices at full scale and a filter's overshoot


cdef inline short clip_sample(int value) noexcept nogil:
    return max(-32768, min(value, 32767))


cdef inline int shift_rounded(int value, int bits) noexcept nogil:
    return ((value >> bits - 1) + 1) >> 1
