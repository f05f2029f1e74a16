from c_api cimport BYTE, DWORD, WORD

from freedirect.raster.software.structs cimport Scratch, ColourChannels

# `combine_channels` takes these codes besides the D3DTOP from MODULATE to SUBTRACT.
cdef enum:
    LERP = 100  # a * t + b * (1 - t)
    MULTIPLY_ADD  # a + b * t
    MULTIPLY_INVERSE_ADD  # a + b * (1 - t)
    COMPLEMENT  # 1 - a

cdef WORD *combine_channels(Scratch *scratch, int code, WORD *a, WORD *b, WORD *t) noexcept nogil
cdef WORD *dot_product(Scratch *scratch, ColourChannels *a, ColourChannels *b) noexcept nogil
cdef WORD *constant_channel(Scratch *scratch, BYTE value) noexcept nogil
cdef void split_channels(Scratch *scratch, ColourChannels *dest, DWORD *pixels, bint with_alpha) noexcept nogil
