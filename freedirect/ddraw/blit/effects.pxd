from c_api cimport DDCOLORKEY, DDSD_CKSRCBLT, DWORD, ColourKey, SurfaceState


cdef inline ColourKey make_key(DDCOLORKEY key, SurfaceState *surface) noexcept nogil:
    return ColourKey(key.dwColorSpaceLowValue, key.dwColorSpaceHighValue, surface.colour_mask)


# Return an effects struct's key as one colour: no flag marks a range, and games omit the high value.
cdef inline ColourKey override_key(DDCOLORKEY key, SurfaceState *surface) noexcept nogil:
    return ColourKey(key.dwColorSpaceLowValue, key.dwColorSpaceLowValue, surface.colour_mask)


# Return the colour key that DDSD_CKSRCBLT or DDSD_CKDESTBLT names. Its mask is 0 if it is not set.
cdef inline ColourKey surface_key(SurfaceState *surface, DWORD key_flag) noexcept nogil:
    if not surface.desc.dwFlags & key_flag:
        return ColourKey(0, 0, 0)
    return make_key(surface.desc.ddckCKSrcBlt if key_flag == DDSD_CKSRCBLT else surface.desc.ddckCKDestBlt, surface)
