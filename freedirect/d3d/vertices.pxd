from libc.math cimport ceilf
from table cimport D3DCLIPSTATUS, D3DRECT, DWORD, DeviceState, Fog

from freedirect.d3d.layout cimport Layout
from freedirect.d3d.lighting cimport Shading
from freedirect.d3d.space cimport Space
from freedirect.raster.corners cimport Corner, View

cdef struct Processed:
    Corner corner  # with a stamp, if there is one
    float written[4]

# A call's vertices, and all that is the same for each of them.
cdef struct Job:
    Layout layout
    DeviceState *device
    Space *space
    Shading shading
    Fog fog  # with no curve, a vertex's fog is its own
    int stages  # that need texture coordinates
    DWORD no_specular
    bint needs_eye, needs_normal
    bint clips_depth  # of projected vertices
    bint by_ramp
    Processed *known  # if they came from ProcessVertices

cdef Corner *nowhere() noexcept nogil
cdef Space *space_of(DeviceState *device) noexcept nogil
cdef void plan(Job *job, DeviceState *device, DWORD flags, int stages) noexcept nogil
cdef void process(Job *job, DWORD index, Corner *corner) noexcept nogil
cdef void tally(D3DCLIPSTATUS *status, Corner *corner, View *view) noexcept nogil


cdef inline D3DCLIPSTATUS status_of(DWORD flags, D3DRECT extent) noexcept nogil:
    return D3DCLIPSTATUS(0, flags, extent.x1, extent.x2, extent.y1, extent.y2, 0, 0)

cdef inline D3DRECT extent_of(D3DCLIPSTATUS *status) noexcept nogil:
    return D3DRECT(<int> status.minx, <int> status.miny, <int> ceilf(status.maxx), <int> ceilf(status.maxy))
