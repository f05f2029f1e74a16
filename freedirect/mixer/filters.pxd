# A polyphase FIR filter. It has a row of `taps` weights for each of `phases` fractional positions.
ctypedef struct Filter:
    int span  # the number of sample frames that the filter covers; any further taps are zero
    int taps
    int phases
    short *weights

cdef enum:
    MIN_SPAN = 16
    TAP_ALIGNMENT = 8  # the number of taps is a multiple of this
    FILTER_COUNT = 10
    WEIGHTS_PER_FILTER = 4096 * MIN_SPAN  # with fewer, the steps between phases would be audible
    TOTAL_WEIGHTS = FILTER_COUNT * WEIGHTS_PER_FILTER
    KERNEL_POINTS = 2048  # the points computed for half of the kernel; the rest is interpolated
    KERNEL_BITS = 24
