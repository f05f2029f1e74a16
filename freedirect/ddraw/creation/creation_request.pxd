from c_api cimport DDSURFACEDESC, HRESULT, DirectDrawState, SurfaceRequest

cdef HRESULT parse_surface_request(SurfaceRequest *self, DDSURFACEDESC *desc, int version, int screen_width, int screen_height) noexcept nogil
cdef HRESULT choose_surface_memory(SurfaceRequest *self, DirectDrawState *directdraw) noexcept nogil
