from c_api cimport BYTE

# The source after mirroring and rotation: its first pixel, and the bytes to the next pixel along
# each axis of the destination.
cdef struct OrientedSource:
    BYTE *origin
    int x_stride
    int y_stride
    int width
    int height

# An exact, Bresenham-style counter of floor(n * source size / size) for successive values of n.
cdef struct Stepper:
    int position
    unsigned error
    int quotient
    unsigned remainder
    unsigned size
