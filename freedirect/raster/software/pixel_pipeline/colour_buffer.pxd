from freedirect.raster.software.structs cimport Scratch, ColourChannels

cdef void read_old_pixels(Scratch *scratch) noexcept nogil
cdef ColourChannels old_colour(Scratch *scratch) noexcept nogil
cdef void write_colour(Scratch *scratch, ColourChannels *colour) noexcept nogil
