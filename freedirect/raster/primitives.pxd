from table cimport DWORD

from freedirect.raster.corners cimport Corner, View

cdef struct Style:
    View view
    int cull, fill
    bint flat, last_pixel
    DWORD wraps  # for each stage three bits, of which two are D3DWRAP's
    float bias  # taken from z

cdef void point(Style *style, Corner *corner) noexcept nogil
cdef void line(Style *style, Corner *start, Corner *end) noexcept nogil
cdef void triangle(Style *style, Corner *a, Corner *b, Corner *c, DWORD edges) noexcept nogil
