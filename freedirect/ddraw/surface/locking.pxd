from c_api cimport DDERR_SURFACEBUSY, DDERR_SURFACELOST, HRESULT, SurfaceState


# Return the error for using a lost or locked surface, or 0.
cdef inline HRESULT usage_error(SurfaceState *surface) noexcept nogil:
    if surface.lost:
        return DDERR_SURFACELOST
    return DDERR_SURFACEBUSY if surface.lock_count or surface.dc else 0


# Return whether the surface is lost or locked, or a renderer has its current pixels.
cdef inline bint is_unavailable(SurfaceState *surface) noexcept nogil:
    return usage_error(surface) or surface.render_target.needs_resolve
