from table cimport DeviceState

from freedirect.raster.corners cimport Corner

cdef bint is_visible(DeviceState *device, Corner **clip_vertices) noexcept nogil
