# This file declares the shadow copy, which mirrors a render target's GPU pixels in system
# memory. A Plane is a 2D array of pixels.
from c_api cimport DWORD, RECT, Plane, RenderTarget

cdef struct ShadowCopy:
    RenderTarget *target
    int render_scale  # high-resolution pixels across and down for each game pixel
    Plane high_res  # the GPU's pixels; its allocation also holds the next three planes
    Plane low_res  # the top left high-resolution pixel of each game pixel, at the last sync
    Plane last_synced  # the target's memory at the last sync
    Plane dirty_mask  # pixels to take from the memory even if they equal `last_synced`
    DWORD palette[256]
    bint dithers  # a triangle asked for dithering since the last readback


cdef inline RECT full_rect(ShadowCopy *shadow) noexcept nogil:
    return RECT(0, 0, shadow.last_synced.width, shadow.last_synced.height)
