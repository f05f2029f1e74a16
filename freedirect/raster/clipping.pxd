from table cimport Vertex

from freedirect.raster.projection cimport ClipVertex, ViewportBounds

cdef enum:
    MAX_POLYGON_VERTICES = 32  # more than clipping a triangle to 13 planes can produce

cdef int clip(ClipVertex **vertices, int count, ViewportBounds *view, Vertex *polygon) noexcept nogil
