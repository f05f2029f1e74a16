from c_api cimport BYTE, DWORD, RenderTarget

# A transfer format is the layout of the 32-bit pixels that go to and from OpenGL.
cdef enum TransferFormat:
    ARGB
    DEPTH_16  # the depth, repeated in both halves
    DEPTH_24  # the depth in the top 24 bits, above the stencil or an unused byte
    DEPTH_FLOAT

cdef TransferFormat transfer_format_of(RenderTarget *target) noexcept nogil
cdef void to_gl_pixels(DWORD *gl_pixels, BYTE *pixels, int count, RenderTarget *target, DWORD *palette) noexcept nogil
cdef void to_target_pixels(DWORD *gl_pixels, int count, RenderTarget *target) noexcept nogil
cdef void dither(DWORD *gl_pixels, int left, int right, int y, RenderTarget *target) noexcept nogil
