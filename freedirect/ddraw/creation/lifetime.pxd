from c_api cimport DWORD, SurfaceRequest, SurfaceState

cdef SurfaceState *new_surface(SurfaceRequest *request, DWORD caps, DWORD caps2, int level) noexcept nogil
cdef void register_surface(SurfaceState *self, int size) noexcept nogil
cdef void unregister_surface(SurfaceState *self) noexcept nogil
