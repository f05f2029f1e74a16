from freedirect.raster.software.structs cimport Scratch, Job

cdef void draw_band(Scratch *scratch, Job *job, int band) noexcept nogil
