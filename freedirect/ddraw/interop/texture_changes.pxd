from c_api cimport ADAPTER_MANAGED_TEXTURE_CAPS, RECT, DecodedLevel, SurfaceState


cdef inline RECT all_texels(SurfaceState *surface) noexcept nogil:
    return RECT(0, 0, surface.image.plane.width, surface.image.plane.height)


# A managed texture needs no shadow copy, as real Direct3D also misses writes after Unlock.
cdef inline bint needs_shadow(SurfaceState *surface) noexcept nogil:
    return surface.pointer_exposed and not surface.desc.ddsCaps.dwCaps2 & ADAPTER_MANAGED_TEXTURE_CAPS


# Return whether `start_tracking` prepared the level for this surface, with a shadow copy if needed.
cdef inline bint is_tracking(DecodedLevel *level, SurfaceState *surface) noexcept nogil:
    return (
        level.creation_order == surface.creation_order
        and level.pitch == surface.image.plane.pitch
        and (level.shadow.pixels != NULL or not needs_shadow(surface))
    )
