from table cimport Vertex

from freedirect.raster.corners cimport Corner, View

cdef enum:
    MOST_CORNERS = 32  # more than clipping a triangle to 13 planes can produce

cdef int clip(Corner **vertices, int count, View *view, Vertex *polygon) noexcept nogil
