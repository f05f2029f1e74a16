from c_api cimport SurfaceState

cdef void delete_surface_dcs(SurfaceState *surface) noexcept nogil
