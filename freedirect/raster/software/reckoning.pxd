# Small arithmetic that several steps share.
from libc.stdint cimport int64_t

from freedirect.raster.software.work cimport Shape, Slope

cdef union Bits:
    double number
    int64_t whole


cdef inline int64_t bits_of(double number) noexcept nogil:
    cdef Bits bits
    bits.number = number
    return bits.whole


cdef inline int64_t rounded(double number) noexcept nogil:
    """Right below 2**51: adding 1.5 * 2**52 leaves no fraction. A cast would need the x87."""
    return bits_of(number + 6755399441055744.0) - bits_of(6755399441055744.0)


cdef inline int logarithm(double number) noexcept nogil:
    """Of its size, to base 2, in 256ths; on a straight line between powers of 2."""
    return <int> (bits_of(number) >> 44 & 0x7FFFF) - 1023 * 256


cdef inline Slope slope(Shape *shape, double first, double second, double third) noexcept nogil:
    """Through these values at the vertices."""
    second -= first
    third -= first
    return Slope(
        first + second * shape.second.at + third * shape.third.at,
        second * shape.second.across + third * shape.third.across,
        second * shape.second.down + third * shape.third.down,
    )


cdef inline int passes(int test, bint less, bint greater) noexcept nogil:
    """All bits or none. A D3DCMP less one has a bit each for less, equal and greater."""
    cdef int if_less = -((test - 1) & 1)
    cdef int if_equal = -((test - 1) >> 1 & 1)
    cdef int if_greater = -((test - 1) >> 2 & 1)
    return if_greater if greater else if_less if less else if_equal
