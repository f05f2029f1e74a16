from table cimport DDBLT_ASYNC, DDBLT_DONOTWAIT, DDBLT_WAIT, DDBLTFX, DWORD, HRESULT, RECT, SurfaceState

# A blit is done when its call returns, so these flags say nothing.
cdef enum:
    TIMING = DDBLT_WAIT | DDBLT_DONOTWAIT | DDBLT_ASYNC

cdef HRESULT blt_fast(SurfaceState *self, DWORD x, DWORD y, SurfaceState *source, RECT *source_area, DWORD flags) noexcept nogil
cdef HRESULT blt(
    SurfaceState *self, RECT *target_area, SurfaceState *source, RECT *source_area,
    DWORD flags, DDBLTFX *extras, int version,
) noexcept nogil
