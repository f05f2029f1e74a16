from c_api cimport DDERR_SURFACEBUSY, DDERR_SURFACELOST, DDSURFACEDESC, DDSURFACEDESC2, DWORD, HRESULT, RECT, SurfaceState
from freedirect.pixels.rect cimport is_empty, union_rects


cdef inline bint is_desc_size(DWORD size) noexcept nogil:
    return size == sizeof(DDSURFACEDESC) or size == sizeof(DDSURFACEDESC2)


# Return the error for using a lost or locked surface, or 0.
cdef inline HRESULT usage_error(SurfaceState *surface) noexcept nogil:
    if surface.lost:
        return DDERR_SURFACELOST
    return DDERR_SURFACEBUSY if surface.lock_count or surface.dc else 0


# Return whether the surface is lost or locked, or a renderer has its current pixels.
cdef inline bint is_unavailable(SurfaceState *surface) noexcept nogil:
    return usage_error(surface) or surface.render_target.needs_resolve


# Count a change to a rectangle of the surface. An empty rectangle stands for the whole surface.
cdef inline void count_change(SurfaceState *surface, RECT *rect) noexcept nogil:
    if surface.dirty.is_tracked and not is_empty(rect[0]):
        if surface.dirty.was_read or surface.dirty.last_count != surface.change_count:
            surface.dirty.rect = rect[0]
            surface.dirty.first_count = surface.change_count
            surface.dirty.was_read = False
        else:
            surface.dirty.rect = union_rects(surface.dirty.rect, rect[0])
        surface.dirty.last_count = surface.change_count + 1
    surface.change_count += 1
