from table cimport D3DRECT, DWORD, DeviceState, Vertex

from freedirect.raster.corners cimport Corner

cdef void pick(DeviceState *device, D3DRECT *pick_rect, Corner **clip_vertices, DWORD offset) noexcept nogil
cdef double depth_at(Vertex *polygon, int count, DWORD cull, int x, int y) noexcept nogil
