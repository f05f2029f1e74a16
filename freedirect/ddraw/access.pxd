from table cimport DDERR_SURFACEBUSY, DDERR_SURFACELOST, HRESULT, RECT, SurfaceState

cdef void surface_changed(SurfaceState *surface, RECT *area) noexcept nogil


cdef inline HRESULT unusable(SurfaceState *surface) noexcept nogil:
    if surface.lost:
        return DDERR_SURFACELOST
    return DDERR_SURFACEBUSY if surface.lock_count or surface.easel else 0


cdef inline bint is_engaged(SurfaceState *surface) noexcept nogil:
    return unusable(surface) or surface.sheet.lent
