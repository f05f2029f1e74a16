from table cimport BYTE, DWORD, Sheet

# How a sheet's pixel looks in the 32 bits that go to and from OpenGL.
cdef enum Layout:
    ARGB
    DEPTH_16  # twice over
    DEPTH_24  # above the stencil, or the unused byte
    DEPTH_FLOAT

cdef Layout layout_of(Sheet *sheet) noexcept nogil
cdef void to_words(DWORD *words, BYTE *pixels, int count, Sheet *sheet, DWORD *palette) noexcept nogil
cdef void to_pixels(DWORD *words, int count, Sheet *sheet) noexcept nogil
cdef void dither(DWORD *words, int left, int right, int y, Sheet *sheet) noexcept nogil
