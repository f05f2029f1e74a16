from freedirect.raster.software.structs cimport Scratch, ColourChannels

cdef ColourChannels unpack_high_colour(Scratch *scratch) noexcept nogil
cdef void pack_high_colour(Scratch *scratch, ColourChannels *colour) noexcept nogil
