from libc.math cimport ceilf
from c_api cimport D3DCLIPSTATUS, D3DRECT, DWORD, DeviceState, Fog

from freedirect.d3d.vertex.fvf cimport VertexLayout
from freedirect.d3d.vertex.lighting cimport Lighting
from freedirect.d3d.vertex.transforms cimport Transforms
from freedirect.raster.projection cimport ClipVertex

# What ProcessVertices keeps of a vertex, so that the vertex can be clipped when it is drawn.
cdef struct ProcessedVertex:
    ClipVertex clip_vertex  # its `stamp` is zero until the vertex has been processed
    float screen_position[4]

# A call's vertices, and the state that is the same for all of them.
cdef struct VertexContext:
    VertexLayout layout
    DeviceState *device
    Transforms *transforms
    Lighting lighting
    Fog fog  # without a fog mode, a vertex keeps its own fog factor
    int stage_count  # the number of stages that need texture coordinates
    DWORD default_specular
    bint needs_camera_space, needs_normal
    bint clips_depth  # whether vertices that the game has projected are clipped in z
    bint uses_ramp_colour  # the Ramp Emulation device colours pretransformed vertices by the material
    ProcessedVertex *processed  # null unless the vertices came from ProcessVertices


cdef inline D3DCLIPSTATUS make_clip_status(DWORD flags, D3DRECT extent) noexcept nogil:
    return D3DCLIPSTATUS(0, flags, extent.x1, extent.x2, extent.y1, extent.y2, 0, 0)

cdef inline D3DRECT extent_of(D3DCLIPSTATUS *status) noexcept nogil:
    return D3DRECT(<int> status.minx, <int> status.miny, <int> ceilf(status.maxx), <int> ceilf(status.maxy))
