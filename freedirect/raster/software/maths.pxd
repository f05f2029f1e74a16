# This file holds the small maths helpers that several steps of the software renderer share.
from libc.stdint cimport int64_t

from freedirect.raster.software.structs cimport TriangleSetup, Gradient

cdef union DoubleBits:
    double number
    int64_t integer


cdef inline int64_t bits_of(double number) noexcept nogil:
    cdef DoubleBits bits
    bits.number = number
    return bits.integer


cdef inline int64_t rounded(double number) noexcept nogil:
    """Round a number below 2**51 by adding 1.5 * 2**52. A cast would need the x87 unit."""
    return bits_of(number + 6755399441055744.0) - bits_of(6755399441055744.0)


cdef inline int log2_fixed(double number) noexcept nogil:
    """Return log2 of the magnitude in 256ths, interpolated linearly between powers of 2."""
    # Take the exponent and the top 8 bits of the mantissa, and remove the exponent's bias.
    return <int> (bits_of(number) >> 44 & 0x7FFFF) - 1023 * 256


cdef inline Gradient gradient_through(TriangleSetup *setup, double value0, double value1, double value2) noexcept nogil:
    """Return the linear function that has these values at the triangle's three vertices."""
    value1 -= value0
    value2 -= value0
    return Gradient(
        value0 + value1 * setup.weight1.origin + value2 * setup.weight2.origin,
        value1 * setup.weight1.dx + value2 * setup.weight2.dx,
        value1 * setup.weight1.dy + value2 * setup.weight2.dy,
    )
