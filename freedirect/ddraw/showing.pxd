from table cimport RECT, Effects, SurfaceState, screen
from freedirect.pixels.blit cimport Clip

cdef void choose_fineness(SurfaceState *surface) noexcept nogil
cdef void cover_last_frame(SurfaceState *surface) noexcept nogil
cdef void follow_blit(SurfaceState *target, RECT area, Clip *clip, SurfaceState *source, RECT taken, Effects *effects) noexcept nogil


# A blit with no source is a fill. Without Direct3D, this check is all that it costs.
cdef inline void note_blit(SurfaceState *target, RECT area, Clip *clip, SurfaceState *source, RECT taken, Effects *effects) noexcept nogil:
    if screen.detail.wanted:
        follow_blit(target, area, clip, source, taken, effects)
