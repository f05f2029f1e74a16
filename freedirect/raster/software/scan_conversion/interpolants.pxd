from freedirect.raster.software.maths cimport log2_fixed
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
    bint projected, needs_clamp  # true if so for any pair that is used
    int run_length  # 0 if it varies across the triangle


cdef inline int run_length_for(int log_divisor, double divisor_step) noexcept nogil:
    """Return the longest run that is accurate at a divisor: a power of 2, up to 64."""
    # The divisor doubles over some length d. A run may be sqrt(d / 2). Logs are in 256ths.
    return 1 << min(max((log_divisor - log2_fixed(divisor_step) - 256) >> 9, 0), 6)
