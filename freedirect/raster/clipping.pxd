from freedirect.raster.projection cimport ClipVertex, ViewportBounds
from c_api cimport Vertex

cdef enum:
    MAX_POLYGON_VERTICES = 32  # more than clipping a triangle to 13 planes can produce

# A clip point holds the attributes that are linear in homogeneous space. `original` points to the
# source vertex, and is null for a point that clipping created.
cdef struct ClipPoint:
    double position[4]
    double distances[6]
    double colours[8]
    double coordinates[6]
    Vertex *original

cdef int clip(ClipVertex **vertices, int count, ViewportBounds *view, Vertex *polygon) noexcept nogil
