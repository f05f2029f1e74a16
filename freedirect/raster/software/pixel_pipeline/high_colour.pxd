# This is the position of a colour channel within a pixel.
cdef struct BitField:
    int shift
    int size
