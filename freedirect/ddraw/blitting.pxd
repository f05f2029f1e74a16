from table cimport DDBLTFX, DWORD, HRESULT, RECT, SurfaceState

cdef HRESULT surface_blt(
    SurfaceState *self, RECT *target_area, SurfaceState *source, RECT *source_area,
    DWORD flags, DDBLTFX *extras, int version,
) noexcept nogil
