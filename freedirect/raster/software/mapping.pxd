from freedirect.raster.software.work cimport Bench, Shape, Slope, Triangle

# The parts of a mapping: the weights of the second and third vertices, then each stage's u and v.
cdef enum:
    WEIGHTS = 0
    PARTS = 3
    WHOLE_WEIGHT = 1 << 15
    FARTHEST = 120  # repeats, of the 128 that a fragment's coordinates can hold

# Two values with one divisor.
cdef struct Pair:
    Slope divisor
    bint used, projected
    bint limited[2]  # it goes too far for a fragment, and does not repeat

# Each value is a slope, divided by its pair's.
cdef struct Mapping:
    double at[2 * PARTS]
    double across[2 * PARTS]
    double down[2 * PARTS]
    Pair pairs[PARTS]
    bint linear  # the divisors are 1, and the triangle is small
    bint limited

cdef void map_triangle(Mapping *mapping, Bench *bench, Triangle *triangle, Shape *shape) noexcept nogil
cdef int longest_run(Mapping *mapping, int left, int right, int y) noexcept nogil
