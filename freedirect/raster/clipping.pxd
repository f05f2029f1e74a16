from table cimport Vertex

from freedirect.raster.corners cimport Corner, View

cdef enum:
    MOST_CORNERS = 32  # more than 13 planes can make of a triangle

cdef int clip(Corner **corners, int count, View *view, Vertex *polygon) noexcept nogil
