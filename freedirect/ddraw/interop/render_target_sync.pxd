from c_api cimport DWORD, RECT, SurfaceState

cdef bint bind_surfaces(SurfaceState *target, SurfaceState *depth) noexcept nogil
cdef void resolve_surface(SurfaceState *surface) noexcept nogil
cdef void free_direct3d_data(SurfaceState *surface) noexcept nogil
cdef bint fill_in_renderer(SurfaceState *surface, RECT rect, DWORD value) noexcept nogil
