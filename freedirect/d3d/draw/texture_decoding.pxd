from c_api cimport DWORD, DecodedTexture, DeviceState, SurfaceState

cdef SurfaceState *bound_texture(DeviceState *device, int stage) noexcept nogil
cdef bint has_alpha(SurfaceState *surface) noexcept nogil
cdef DecodedTexture *cached_texture_of(SurfaceState *surface, bint colour_keying) noexcept nogil
cdef void note_new_scene(DeviceState *device) noexcept nogil
