from c_api cimport BYTE

# The addresses of a row's first YUV samples, and the bytes from one sample to the next.
cdef struct Samples:
    BYTE *y
    BYTE *u
    BYTE *v
    int y_step
    int chroma_step
