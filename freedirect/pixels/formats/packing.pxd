from c_api cimport BYTE, RECT, Image

# The addresses of a row's first YUV samples, and the bytes from one sample to the next.
cdef struct Samples:
    BYTE *y
    BYTE *u
    BYTE *v
    int y_step
    int chroma_step

cdef RECT align_to_cells(Image *packed, RECT rect) noexcept nogil
cdef Image unpack(Image *packed, RECT rect) noexcept nogil
cdef void pack(Image *packed, RECT rect, Image *unpacked) noexcept nogil
