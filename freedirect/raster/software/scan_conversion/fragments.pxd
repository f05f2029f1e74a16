from c_api cimport DWORD, WORD, Vertex

from freedirect.raster.software.scan_conversion.interpolants cimport Interpolants
from freedirect.raster.software.structs cimport Scratch, Gradient, Span

cdef void interpolate_run(Scratch *scratch, Interpolants *interpolants, DWORD *starts, DWORD *steps, int count) noexcept nogil
cdef void interpolate_linear(Scratch *scratch, Interpolants *interpolants, int first) noexcept nogil
cdef void interpolate_colours(Scratch *scratch, Vertex *vertices, int first) noexcept nogil
cdef void write_dither_thresholds(WORD *dest, Span *span) noexcept nogil
cdef void interpolate_fog_depths(float *dest, Gradient *depth, int x, int y, int count) noexcept nogil
