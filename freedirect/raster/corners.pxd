from table cimport DWORD, RASTER_GUARD, Vertex

# What a corner's `outside` holds besides D3DCLIP's flags.
cdef enum:
    CLIP_FLAGS = 0xFFF
    FAR_OFF = 0x1000  # beyond the guard band, or behind the eye
    SENSELESS = 0x2000
    ON_SCREEN = 0x4000  # the game has projected it, so it has no `place`
    NEEDS_CLIPPING = 0x1FF0

# A literal would be a double, and take a float's arithmetic with it.
cdef extern from *:
    const float HALF "0.5f"

# A vertex before clipping. `place` is homogeneous: pixels in x and y, and 0 to 1 in z.
cdef struct Corner:
    Vertex vertex
    float place[4]
    float distances[6]  # from the game's clip planes
    DWORD outside
    DWORD stamp  # the caller's

cdef struct View:
    float left, top, right, bottom
    float near, depth  # where 0 goes in z, and how much further 1

cdef void project(Corner *corner, View *view, DWORD planes) noexcept nogil
cdef void accept(Corner *corner, View *view, bint clips_depth) noexcept nogil


cdef inline float clamped(float value, float low, float high) noexcept nogil:
    """NaN becomes `low`."""
    value = value if value > low else low
    return value if value < high else high


# A little inside the guard band, since points and lines are widened afterwards.
cdef inline float guard() noexcept nogil:
    return RASTER_GUARD - 4


cdef inline float sensible_rhw(float rhw) noexcept nogil:
    return clamped(rhw, 1e-12, 1e12)
