from table cimport RECT, Effects, Key, SurfaceState, screen
from freedirect.pixels.blit cimport Clip
from freedirect.pixels.plane cimport no_effects

cdef void choose_fineness(SurfaceState *surface) noexcept nogil
cdef void cover_last_frame(SurfaceState *surface) noexcept nogil
cdef void follow_blit(SurfaceState *target, RECT area, Clip *clip, SurfaceState *source, RECT taken, Effects *effects) noexcept nogil


# A blit with no source is a fill. Without Direct3D, this check is all that it costs.
cdef inline void note_blit(SurfaceState *target, RECT area, Clip *clip, SurfaceState *source, RECT taken, Effects *effects) noexcept nogil:
    if screen.detail.wanted:
        follow_blit(target, area, clip, source, taken, effects)


cdef inline void note_move(SurfaceState *target, RECT area, SurfaceState *source, RECT taken, Key key) noexcept nogil:
    cdef Clip clip
    cdef Effects effects
    if screen.detail.wanted:
        clip = Clip(area, &area, 1)
        effects = no_effects()
        effects.source_key = key
        follow_blit(target, area, &clip, source, taken, &effects)
