from freedirect.raster.software.structs cimport Gradient

# Interpolants come in pairs: the barycentric weights of vertices 1 and 2, then each stage's u and
# v.
cdef enum:
    WEIGHTS = 0
    PAIR_COUNT = 3
    WEIGHT_ONE = 1 << 15
    MAX_REPEATS = 120  # texture repeats, of the 128 that a fragment's coordinates can hold

# The two values of a pair share one perspective divisor.
cdef struct InterpolantPair:
    Gradient divisor
    bint used, projected
    bint needs_clamp[2]  # the coordinate exceeds MAX_REPEATS, and its address mode clamps

# Each value is a gradient (origin, dx, dy), divided by the divisor of its pair.
cdef struct Interpolants:
    double origin[2 * PAIR_COUNT]
    double dx[2 * PAIR_COUNT]
    double dy[2 * PAIR_COUNT]
    InterpolantPair pairs[PAIR_COUNT]
    bint linear  # the divisors are 1, and the triangle is small
    bint needs_clamp
