# This file declares primitive assembly, and the state that controls it.
from table cimport DWORD

from freedirect.raster.corners cimport Corner, View

cdef struct Style:
    View view
    int cull, fill
    bint flat, last_pixel
    DWORD wraps  # three bits for each stage, of which the low two are D3DWRAP flags
    float bias  # subtracted from z

cdef void point(Style *state, Corner *clip_vertex) noexcept nogil
cdef void line(Style *state, Corner *start, Corner *end) noexcept nogil
cdef void triangle(Style *state, Corner *a, Corner *b, Corner *c, DWORD edge_flags) noexcept nogil
