from c_api cimport DeviceState

from freedirect.raster.projection cimport ClipVertex

cdef bint is_visible(DeviceState *device, ClipVertex **clip_vertices) noexcept nogil
