from table cimport BYTE, DWORD, WORD

from freedirect.raster.software.work cimport Bench, Colour

# What `calculate` does besides the D3DTOP from MODULATE to SUBTRACT. `t` is its third channel.
cdef enum:
    MIX = 100  # a * t + b * (1 - t)
    ADD_SHARE  # a + b * t
    ADD_REST  # a + b * (1 - t)
    COMPLEMENT  # 1 - a

cdef WORD *calculate(Bench *bench, int code, WORD *a, WORD *b, WORD *t) noexcept nogil
cdef WORD *dot_product(Bench *bench, Colour *a, Colour *b) noexcept nogil
cdef WORD *constant(Bench *bench, BYTE value) noexcept nogil
cdef void split(Bench *bench, Colour *to, DWORD *pixels, bint with_alpha) noexcept nogil
