# A sample holds the interpolants' values at a pixel, and the inverses of their divisors.
cdef struct Sample:
    double values[6]
    double inverses[3]
