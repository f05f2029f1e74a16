# This file declares vertices before clipping, and the helpers that clamp their values.
from c_api cimport DWORD, RASTER_GUARD_BAND, Vertex

# An outcode holds D3DCLIP's flags and these further bits.
cdef enum:
    CLIP_FLAGS = 0xFFF
    OUTSIDE_GUARD_BAND = 0x1000  # beyond the guard band, or behind the eye
    NOT_FINITE = 0x2000
    PRETRANSFORMED = 0x4000  # the game has projected the vertex, so it has no `position`
    NEEDS_CLIPPING = 0x1FF0  # the guard band, the front and back planes, and the user planes

# The literal 0.5 is a double, and would turn float arithmetic into double arithmetic.
cdef extern from *:
    const float HALF "0.5f"

# This is a vertex before clipping. `position` is homogeneous: x/w and y/w are in pixels, and z/w is
# from 0 to 1.
cdef struct ClipVertex:
    Vertex vertex
    float position[4]
    float distances[6]  # from the game's clip planes
    DWORD outcode
    DWORD stamp  # set by the caller: 0 until processed, then 1 or the number of the draw call

cdef struct ViewportBounds:
    float left, top, right, bottom
    float min_z, z_range  # a clip-space z from 0 to 1 becomes min_z + z * z_range


cdef inline float clamped(float value, float low, float high) noexcept nogil:
    """Return `value` limited to the range. NaN becomes `low`."""
    value = value if value > low else low
    return value if value < high else high


# The limit lies a little inside the guard band, because points and lines are widened afterwards.
cdef inline float guard_band_limit() noexcept nogil:
    return RASTER_GUARD_BAND - 4


cdef inline float clamp_rhw(float rhw) noexcept nogil:
    return clamped(rhw, 1e-12, 1e12)
