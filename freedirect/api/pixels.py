"""The pixel engine's structs."""

from freedirect.api.com import BOOL, BYTE, DWORD, RECT
from freedirect.api.model import Function, OwnConstants, OwnStruct, Pointer


class KIND(OwnConstants):
    """What a pixel's bits mean."""

    RGB = 0
    INDEXED = 1
    DEPTH = 2
    BLOCKS = 3  # compressed, 4x4 pixels at a time
    YUV = 4  # 0x00YYUUVV: what the next three are unpacked to
    YUY2 = 5
    UYVY = 6
    YV12 = 7


class ROP(OwnConstants):
    """A raster operation is a truth table: its bit `2 * source + target` is the result."""

    COPY = 0b1100


class FILTER(OwnConstants):
    """How the presenter scales a picture."""

    NEAREST = 0
    LINEAR = 1
    SHARP = 2  # nearest by the largest whole factor, then linear
    PIXEL_ART = 3  # Scale2x, then sharp
    CRT = 4


# A rectangle of pixels in somebody's memory. `depth` is the bytes in a pixel, 1 to 4; it is 0 if
# the pixels cannot be addressed one by one.
Plane = OwnStruct(
    "Plane", pixels=Pointer(BYTE), pitch="int", width="int", height="int", depth="int"
)

Format = OwnStruct(
    "Format",
    id="int",  # equal where pixels can be copied as they are
    kind="int",
    bits="int",
    red=DWORD,
    green=DWORD,
    blue=DWORD,
    alpha=DWORD,
    fourcc=DWORD,
    palette=Pointer(DWORD),  # 256 of PALETTEENTRY
    places=Pointer(BYTE),  # if not null, a pixel's place in the palette is looked up here
)

Image = OwnStruct("Image", plane=Plane, format=Format)

# A colour, or a range in each channel. Only the bits of `mask` count; with none, the key is off.
Key = OwnStruct("Key", low=DWORD, high=DWORD, mask=DWORD)

# What a blit does besides stretching. The source is mirrored first, and then turned clockwise.
Effects = OwnStruct(
    "Effects",
    source_key=Key,  # these source pixels are left out
    target_key=Key,  # only these target pixels are drawn on
    rop="int",
    mirror_x=BOOL,
    mirror_y=BOOL,
    angle="int",  # hundredths of a degree, from 0 to 35999
    tone=Pointer(BYTE),  # if not null, 256 new values each for red, green and blue
    stencil=Pointer(Image),  # if not null, `target_key` looks at this in the target's place
)

COMPILED = [
    Function(RECT, "differing", Plane, Plane),
    Function("void", "toggle_bytes", Plane, Plane),
    Function("void", "copy_bytes", Plane, Plane),
    Function("int", "read_colours", Plane, Image, RECT, Key),
    Function(BOOL, "write_colours", Image, Plane),
    Function("void", "replace_black", Plane, DWORD),
]
