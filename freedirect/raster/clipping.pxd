from c_api cimport Vertex

cdef enum:
    MAX_POLYGON_VERTICES = 32  # more than clipping a triangle to 13 planes can produce

# A clip point holds the attributes that are linear in homogeneous space. `projected` points to the
# input vertex, and is null if the point's screen position has yet to be computed.
cdef struct ClipPoint:
    double position[4]
    double distances[6]  # from the user clip planes
    double colours[8]  # diffuse, then specular
    double coordinates[6]  # u, v and q of each texture stage
    Vertex *projected
