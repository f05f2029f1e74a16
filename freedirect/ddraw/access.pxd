from table cimport RECT, SurfaceState

cdef void surface_changed(SurfaceState *surface, RECT *area) noexcept nogil
