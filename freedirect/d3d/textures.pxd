from table cimport DWORD, Decoded, DeviceState, SurfaceState

cdef SurfaceState *bound(DeviceState *device, int stage) noexcept nogil
cdef bint has_alpha(SurfaceState *surface) noexcept nogil
cdef Decoded *decoded(SurfaceState *surface, bint keying) noexcept nogil
cdef void next_scene(DeviceState *device) noexcept nogil
