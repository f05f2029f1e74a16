from c_api cimport D3DRECT, DWORD, DeviceState, Vertex

from freedirect.raster.projection cimport ClipVertex

cdef void pick(DeviceState *device, D3DRECT *pick_rect, ClipVertex **clip_vertices, DWORD offset) noexcept nogil
cdef double depth_at(Vertex *polygon, int count, DWORD cull, int x, int y) noexcept nogil
