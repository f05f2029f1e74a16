# These inline functions work on planes, and load and store single pixels. A Plane points to a
# rectangle of pixels that it does not own, and an Image is a Plane with a pixel format.
from c_api cimport BYTE, DWORD, KIND_RGB, RECT, ROP_COPY, Effects, Format, Image, ColourKey, Plane

# Work that needs a buffer is done in strips of this many columns, so that it fits a small stack.
cdef enum:
    STRIP_WIDTH = 512

# The ids of formats that exist only inside the pixel engine.
cdef enum:
    UNPACKED_YUV = -1
    PLAIN_ARGB = -2
    UNPACKED_DXT = -3


cdef inline Plane sub_plane(Plane plane, RECT rect) noexcept nogil:
    plane.pixels += rect.top * plane.pitch + rect.left * plane.bytes_per_pixel
    plane.width = rect.right - rect.left
    plane.height = rect.bottom - rect.top
    return plane


cdef inline DWORD *row_of(Plane *plane, int y) noexcept nogil:
    return <DWORD *> (plane.pixels + y * plane.pitch)


# View pixels as 16-bit words, which SSE2 can multiply. A mask and a shift then separate a word's
# two channels, with no shuffles.
cdef inline unsigned short *as_words(DWORD *pixels) noexcept nogil:
    return <unsigned short *> pixels


cdef inline Image as_argb(Plane plane) noexcept nogil:
    return Image(plane, Format(PLAIN_ARGB, KIND_RGB, 32, 0xFF0000, 0xFF00, 0xFF, 0xFF000000, 0, NULL, NULL))


cdef inline ColourKey no_colour_key() noexcept nogil:
    return ColourKey(0, 0, 0)


cdef inline Effects no_effects() noexcept nogil:
    return Effects(no_colour_key(), no_colour_key(), ROP_COPY, False, False, 0, NULL, NULL)


cdef inline DWORD load_pixel(const BYTE *pixel, int pixel_size) noexcept nogil:
    if pixel_size == 1:
        return pixel[0]
    if pixel_size == 4:
        return (<DWORD *> pixel)[0]
    return (<unsigned short *> pixel)[0] | (pixel[2] << 16 if pixel_size == 3 else 0)


cdef inline void store_pixel(BYTE *pixel, int pixel_size, DWORD colour) noexcept nogil:
    if pixel_size == 1:
        pixel[0] = colour
    elif pixel_size == 4:
        (<DWORD *> pixel)[0] = colour
    else:
        (<unsigned short *> pixel)[0] = colour
        if pixel_size == 3:
            pixel[2] = colour >> 16
