from c_api cimport RECT, Effects, SurfaceState, high_res
from freedirect.pixels.blit cimport Clip

cdef void track_blit(SurfaceState *dest, RECT rect, Clip *clip, SurfaceState *source, RECT source_rect, Effects *effects) noexcept nogil


# Call `track_blit` only if high-resolution frames are in use, so that 2D games pay for one test. A
# blit with no source is a fill.
cdef inline void track_blit_if_needed(SurfaceState *dest, RECT rect, Clip *clip, SurfaceState *source, RECT source_rect, Effects *effects) noexcept nogil:
    if high_res.is_enabled:
        track_blit(dest, rect, clip, source, source_rect, effects)
