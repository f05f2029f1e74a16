from table cimport DWORD, WORD, Vertex

from freedirect.raster.software.mapping cimport Mapping
from freedirect.raster.software.work cimport Bench, Slope, Span

cdef void spread_run(Bench *bench, Mapping *mapping, DWORD *starts, DWORD *steps, int count) noexcept nogil
cdef void spread_linear(Bench *bench, Mapping *mapping, int first) noexcept nogil
cdef void spread_colours(Bench *bench, Vertex *vertices, int first) noexcept nogil
cdef void spread_thresholds(WORD *to, Span *span) noexcept nogil
cdef void spread_fog(float *to, Slope *depth, int x, int y, int count) noexcept nogil
