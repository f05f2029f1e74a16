from libc.stdint cimport int64_t

# The weights come in rows of `taps`, a row for each of `phases` places between two frames.
ctypedef struct Filter:
    int span  # the frames that it covers; any further taps are zero
    int taps
    int phases
    short *weights

cdef enum:
    NARROWEST = 16
    VECTOR = 8  # taps are a multiple of this
    FILTERS = 10
    ROOM = 4096 * NARROWEST  # weights for each: with fewer, the steps between phases would be heard
    WEIGHTS = FILTERS * ROOM
    KNOTS = 2048  # half of the curve is computed at so many points, and interpolated between them
    CURVE_BITS = 24

cdef void build_filters() noexcept nogil
cdef Filter *filter_for(int64_t step) noexcept nogil
