from freedirect.raster.software.work cimport Bench, Job

cdef void draw_band(Bench *bench, Job *job, int band) noexcept nogil
