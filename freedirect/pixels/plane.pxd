from table cimport BYTE, DWORD, KIND_RGB, RECT, ROP_COPY, Effects, Format, Image, Key, Plane

# Work that needs a buffer takes this many pixels at a time, so that it fits a small stack.
cdef enum:
    STRIP = 512

# The ids of formats that only the engine has.
cdef enum:
    UNPACKED_YUV = -1
    PLAIN_ARGB = -2
    UNPACKED_BLOCKS = -3


cdef inline Plane part(Plane plane, RECT area) noexcept nogil:
    plane.pixels += area.top * plane.pitch + area.left * plane.depth
    plane.width = area.right - area.left
    plane.height = area.bottom - area.top
    return plane


cdef inline DWORD *row_of(Plane *plane, int y) noexcept nogil:
    return <DWORD *> (plane.pixels + y * plane.pitch)


# SSE2 multiplies 16-bit lanes. Taking the two channels in each by mask and shift needs no shuffles.
cdef inline unsigned short *halves(DWORD *pixels) noexcept nogil:
    return <unsigned short *> pixels


cdef inline Image as_argb(Plane plane) noexcept nogil:
    return Image(plane, Format(PLAIN_ARGB, KIND_RGB, 32, 0xFF0000, 0xFF00, 0xFF, 0xFF000000, 0, NULL, NULL))


cdef inline Key no_key() noexcept nogil:
    return Key(0, 0, 0)


cdef inline Effects no_effects() noexcept nogil:
    return Effects(no_key(), no_key(), ROP_COPY, False, False, 0, NULL, NULL)


cdef inline DWORD load(const BYTE *pixel, int depth) noexcept nogil:
    if depth == 1:
        return pixel[0]
    if depth == 4:
        return (<DWORD *> pixel)[0]
    return (<unsigned short *> pixel)[0] | (pixel[2] << 16 if depth == 3 else 0)


cdef inline void store(BYTE *pixel, int depth, DWORD colour) noexcept nogil:
    if depth == 1:
        pixel[0] = colour
    elif depth == 4:
        (<DWORD *> pixel)[0] = colour
    else:
        (<unsigned short *> pixel)[0] = colour
        if depth == 3:
            pixel[2] = colour >> 16
