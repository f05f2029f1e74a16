from c_api cimport DWORD, Effects, Image

# The settings that all rows of one blit share.
cdef struct BlitJob:
    Image *dest
    Image *source
    Effects *effects
    bint converts  # the pixels go through 0xAARRGGBB, for another format or for gamma
    bint is_plain_copy  # no conversion or effect, except perhaps a single-colour source key
    bint is_plain_conversion  # a conversion with no colour key or raster operation
    DWORD palette_table[256]  # an indexed source's colours, in the destination's format
