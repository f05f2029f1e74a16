"""This module declares the pixel engine's structs, and the functions that Python calls."""

from freedirect.api.com import BOOL, BYTE, DWORD, RECT
from freedirect.api.model import Function, InternalConstants, InternalStruct, Pointer


class KIND(InternalConstants):
    """The kinds of pixel format."""

    RGB = 0
    INDEXED = 1
    DEPTH = 2
    COMPRESSED = 3  # DXT, in blocks of 4x4 pixels
    YUV = 4  # 0x00YYUUVV, the unpacked form of the next three kinds
    YUY2 = 5
    UYVY = 6
    YV12 = 7


class ROP(InternalConstants):
    """A raster operation is a truth table: bit number `2 * source + dest` is the result."""

    COPY = 0b1100


class FILTER(InternalConstants):
    """The filters with which the presenter can scale a frame."""

    NEAREST = 0
    LINEAR = 1
    SHARP = 2  # NEAREST up to the largest whole factor, then LINEAR for the rest
    PIXEL_ART = 3  # Scale2x, then SHARP
    CRT = 4


# A view of a rectangle of pixels, which does not own their memory. `bytes_per_pixel` is 1 to 4, or
# 0 in a sub-byte, YUV or DXT format, whose pixels have no addresses of their own.
Plane = InternalStruct(
    "Plane", pixels=Pointer(BYTE), pitch="int", width="int", height="int", bytes_per_pixel="int"
)

Format = InternalStruct(
    "Format",
    id="int",  # pixels can be copied unconverted between formats with equal ids
    kind="int",  # a KIND value
    bits="int",  # per pixel
    red=DWORD,
    green=DWORD,
    blue=DWORD,
    alpha=DWORD,
    fourcc=DWORD,
    palette=Pointer(DWORD),  # 256 PALETTEENTRY values
    index_map=Pointer(BYTE),  # if not null, maps a pixel's value to its palette index
)

Image = InternalStruct("Image", plane=Plane, format=Format)

# A colour key is one colour, or a range in each channel. Only the bits of `mask` are compared, and
# a zero mask turns the key off.
ColourKey = InternalStruct("ColourKey", low=DWORD, high=DWORD, mask=DWORD)

# What a blit does besides stretching. The source is mirrored first, and then rotated clockwise.
Effects = InternalStruct(
    "Effects",
    source_key=ColourKey,  # matching source pixels are transparent
    dest_key=ColourKey,  # only matching destination pixels are overwritten
    rop="int",
    mirror_x=BOOL,
    mirror_y=BOOL,
    angle="int",  # hundredths of a degree, from 0 to 35999
    gamma=Pointer(BYTE),  # if not null, a look-up table of 256 bytes each for red, green and blue
    dest_key_image=Pointer(Image),  # if not null, `dest_key` tests this instead of the destination
)

COMPILED = [
    Function(RECT, "find_changed_rect", Plane, Plane),
    Function("void", "xor_bytes", Plane, Plane),
    Function("void", "copy_bytes", Plane, Plane),
    # These convert an image to and from 32-bit ARGB, and recolour a plane's black pixels.
    Function("int", "read_colours", Plane, Image, RECT, ColourKey),
    Function(BOOL, "write_colours", Image, Plane),
    Function("void", "replace_black", Plane, DWORD),
]
