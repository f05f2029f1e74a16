from freedirect.raster.software.scan_conversion.interpolants cimport Interpolants
from freedirect.raster.software.structs cimport Scratch, DrawPlan

cdef int texture_level(DrawPlan *plan, int stage, Interpolants *interpolants, double u, double v, double inverse_divisor) noexcept nogil
cdef void record_level(Scratch *scratch, int stage, int level, int first) noexcept nogil
