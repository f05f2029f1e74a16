# A layout is a number that describes a true-colour format, so that a loop can be compiled for it.
# Its hexadecimal digits are flags, the bytes of a pixel, and the bits of alpha, red, green and blue.
# A new RGB format needs a layout here, and a branch for it in each direction in true_colour.py.
from c_api cimport KIND_RGB, KIND_UYVY, KIND_YUV, KIND_YUY2, Format

cdef enum:
    NO_LAYOUT = 0  # a format without colour channels
    BLUE_FIRST = 0x100000
    RGB565 = 0x20565
    BGR565 = 0x120565
    RGB555 = 0x20555
    ARGB1555 = 0x21555
    RGB444 = 0x20444
    ARGB4444 = 0x24444
    RGB24 = 0x30888
    XRGB = 0x40888
    ARGB = 0x48888
    XBGR = 0x140888
    ABGR = 0x148888
    YUV = 0x240888  # 0x00YYUUVV
    YUY2 = 0x220888
    UYVY = 0x420888

# The channels, from the lowest bits of a pixel to the highest.
cdef enum:
    BLUE
    GREEN
    RED
    ALPHA


cdef inline int layout_of(Format *format) noexcept nogil:
    if format.kind == KIND_YUY2:
        return YUY2
    if format.kind == KIND_UYVY:
        return UYVY
    if format.kind != KIND_RGB:
        return YUV if format.kind == KIND_YUV else NO_LAYOUT
    if format.bits == 32 and format.red == 0xFF0000:
        return ARGB if format.alpha else XRGB
    if format.bits == 32:
        return ABGR if format.alpha else XBGR
    if format.green == 0x7E0:
        return RGB565 if format.red == 0xF800 else BGR565
    if format.green == 0x3E0:
        return ARGB1555 if format.alpha else RGB555
    if format.green == 0xF0:
        return ARGB4444 if format.alpha else RGB444
    return RGB24 if format.bits == 24 else NO_LAYOUT


cdef inline int size_of_pixel(int layout) noexcept nogil:
    return layout >> 16 & 15


cdef inline int channel_bits(int layout, int channel) noexcept nogil:
    return layout >> 4 * channel & 15


# Return the distance of a channel from bit 0.
cdef inline int channel_shift(int layout, int channel) noexcept nogil:
    cdef int lower = layout & ((1 << 4 * channel) - 1)
    return channel_bits(lower, BLUE) + channel_bits(lower, GREEN) + channel_bits(lower, RED)
