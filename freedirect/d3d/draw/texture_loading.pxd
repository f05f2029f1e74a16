from c_api cimport HRESULT, SurfaceState

cdef HRESULT texture_load(SurfaceState *self, SurfaceState *source) noexcept nogil
