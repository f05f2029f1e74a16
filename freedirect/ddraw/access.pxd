from table cimport DDERR_SURFACEBUSY, DDERR_SURFACELOST, HRESULT, RECT, SurfaceState

cdef void surface_changed(SurfaceState *surface, RECT *area) noexcept nogil


cdef inline HRESULT unusable(SurfaceState *surface) noexcept nogil:
    if surface.lost:
        return DDERR_SURFACELOST
    return DDERR_SURFACEBUSY if surface.lock_count | surface.has_dc else 0
