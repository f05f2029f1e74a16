from table cimport DDBLTFX, DDCOLORKEY, DDSD_CKSRCBLT, DWORD, HRESULT, Effects, Key, SurfaceState


cdef inline Key key_of(DDCOLORKEY given, SurfaceState *surface) noexcept nogil:
    return Key(given.dwColorSpaceLowValue, given.dwColorSpaceHighValue, surface.colour_mask)


# The key that a DDSD_CKSRCBLT or DDSD_CKDESTBLT names. If none is set, it is off.
cdef inline Key surface_key(SurfaceState *surface, DWORD which) noexcept nogil:
    if not surface.desc.dwFlags & which:
        return Key(0, 0, 0)
    return key_of(surface.desc.ddckCKSrcBlt if which == DDSD_CKSRCBLT else surface.desc.ddckCKDestBlt, surface)


cdef HRESULT read_effects(
    Effects *effects, SurfaceState *target, SurfaceState *source, DWORD flags, DDBLTFX *extras, int version
) noexcept nogil
