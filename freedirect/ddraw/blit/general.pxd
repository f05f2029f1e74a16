from c_api cimport DDBLT_ASYNC, DDBLT_DONOTWAIT, DDBLT_WAIT, DDBLTFX, DWORD, HRESULT, RECT, SurfaceState

# A blit is complete when its call returns, so these flags have no effect.
cdef enum:
    TIMING_FLAGS = DDBLT_WAIT | DDBLT_DONOTWAIT | DDBLT_ASYNC

cdef HRESULT blt_fast(SurfaceState *self, DWORD x, DWORD y, SurfaceState *source, RECT *optional_source_rect, DWORD flags) noexcept nogil
cdef HRESULT blt(
    SurfaceState *self, RECT *optional_dest_rect, SurfaceState *source, RECT *optional_source_rect,
    DWORD flags, DDBLTFX *fx, int version,
) noexcept nogil
