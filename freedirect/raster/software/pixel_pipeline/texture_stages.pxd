from freedirect.raster.software.structs cimport Scratch, ColourChannels

cdef ColourChannels combine_stages(Scratch *scratch) noexcept nogil
cdef void discard_by_alpha(Scratch *scratch, ColourChannels *colour, int test, int reference) noexcept nogil
