from freedirect.raster.software.structs cimport ColourChannels, Scratch

# This is the position of a colour channel within a pixel.
cdef struct BitField:
    int shift
    int size

cdef ColourChannels unpack_high_colour(Scratch *scratch) noexcept nogil
cdef void pack_high_colour(Scratch *scratch, ColourChannels *colour) noexcept nogil
