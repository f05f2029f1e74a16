from freedirect.raster.software.mapping cimport Mapping
from freedirect.raster.software.work cimport Bench, Plan

cdef int texture_level(Plan *plan, int stage, Mapping *mapping, double u, double v, double inverse) noexcept nogil
cdef void note_level(Bench *bench, int stage, int level, int first) noexcept nogil
