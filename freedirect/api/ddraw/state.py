"""What DirectDraw's Python objects share with its compiled methods."""

from freedirect.api.com import BOOL, BYTE, DWORD, HANDLE, RECT, InterfaceHandle
from freedirect.api.ddraw.structs import DDCOLORKEY, DDSURFACEDESC, DDSURFACEDESC2
from freedirect.api.desktop import Easel
from freedirect.api.model import Array, Function, OwnConstants, OwnStruct, Pointer
from freedirect.api.pixels import Image, Key, Plane
from freedirect.api.raster import Sheet, Texture


class LOCKS(OwnConstants):
    """How many separate rectangles of one surface may be locked at once."""

    AT_ONCE = 16


class VERSION(OwnConstants):
    """The length of an array that has a place for each version of an interface."""

    COUNT = 8


DirectDrawState = OwnStruct(
    "DirectDrawState",
    level=DWORD,  # the cooperative one; 0 until it is set
    has_hardware=BOOL,
    newest=Pointer(),  # among its surfaces that have no Python object
)

ClipperState = OwnStruct(
    "ClipperState",
    window=HANDLE,
    rects=Pointer(RECT),  # null while there is no clip list
    count="int",
)

PaletteState = OwnStruct(
    "PaletteState",
    entries=Array(DWORD, 256),
    length=DWORD,
    entry_size=DWORD,  # 1 in a small palette that holds places in a large one instead of colours
    fixed_ends=BOOL,  # unless the game asks for all 256, they stay Windows' black and white
    on_screen=BOOL,
    has_alpha=BOOL,
    changes=DWORD,
)

# A texture as renderers take it, and what it was made from.
Decoded = OwnStruct(
    "Decoded",
    texture=Texture,
    serial=DWORD,  # another at each decoding; 0 while it is not whole
    changes=DWORD,  # of all its levels
    level_of_detail=DWORD,
    palette_changes=DWORD,
    key=Key,
    checksum=DWORD,
    checked=DWORD,  # the scene in which the checksum last agreed
    size=DWORD,  # of its memory; 0 while it has none
    newer=Pointer(),
    older=Pointer(),
)

# What a recording has of a surface, as of the reel's `epoch`.
Track = OwnStruct(
    "Track",
    number=DWORD,
    epoch=DWORD,
    shadow=Plane,  # null if the game cannot write to it; of depth 0 if only Python may compare it
)

# A surface's memory. `block` is from malloc, or null if the memory is not the surface's own.
Pixels = OwnStruct(
    "Pixels", origin=Pointer(BYTE), pitch="int", size="int", block=Pointer(BYTE), block_size="int"
)

# What compiled code keeps of a surface until it has a Python object.
Newborn = OwnStruct(
    "Newborn",
    device=Pointer(DirectDrawState),  # null once it has one
    maker=Pointer(InterfaceHandle),  # the device's, if it holds a reference to that
    version="int",  # of the interface that made it
    handles=Array(Pointer(InterfaceHandle), VERSION.COUNT),  # by version
    newer=Pointer(),
    older=Pointer(),
)

SurfaceState = OwnStruct(
    "SurfaceState",
    image=Image,
    reach=RECT,  # the pixels that exist; a desktop's primary extends over the other monitors
    colour_mask=DWORD,  # the bits that a colour key compares
    clipper=Pointer(ClipperState),
    palette=Pointer(PaletteState),
    depth=Pointer(),  # the state of the attached depth buffer
    smaller=Pointer(),  # and of the next mipmap level
    level_of_detail=DWORD,
    sheet=Sheet,
    changes_drawn_on=DWORD,  # `changes` when a renderer last took it
    shown=BOOL,  # it has gone to the screen since then
    changes_shown=DWORD,  # `changes` at that moment, and one more for each blit since
    stretch="int",  # how large the last blit of it to the screen made it, in percent
    decoded=Pointer(Decoded),  # null, or two from malloc: without and with the colour key
    foreign=BOOL,  # the memory is the game's own
    exposed=BOOL,  # the game has had a pointer to the pixels, and may still write through it
    visible=BOOL,
    on_screen=BOOL,  # visible, or a flip away from it
    overlaid=BOOL,  # an overlay that is showing
    lost=BOOL,
    unseen=BOOL,  # the game has written to it, and plug-ins get it before it is next drawn
    changes=DWORD,
    easel=Pointer(Easel),  # the DC that the game has, or null
    gdi_format=DWORD,
    root=Pointer(),  # the state of the surface that it was made with, if that is another
    unchecked_locks=BOOL,
    lock_count="int",
    locks=Array(RECT, LOCKS.AT_ONCE),
    desc=DDSURFACEDESC2,
    track=Track,
    serial="int64_t",  # higher in a surface that was made later
    video_memory="int",  # how much of it the surface counts for
    first_pixels=Pixels,  # those that it was made with
    newborn=Newborn,
)

COMPILED = [
    Function("HRESULT", "palette_set_entries", Pointer(PaletteState), *[DWORD] * 3, Pointer()),
    Function("void", "palette_show", Pointer(PaletteState)),
    Function("void", "discard_copies"),
    Function("void", "take_back", Pointer(SurfaceState)),
    Function(
        "HRESULT", "surface_set_color_key", Pointer(SurfaceState), DWORD, Pointer(DDCOLORKEY), "int"
    ),
    Function("void", "note_flip", Pointer(SurfaceState), Pointer(SurfaceState)),
    Function("void", "surface_changed", Pointer(SurfaceState), Pointer(RECT)),
    Function(
        "HRESULT", "surface_get_surface_desc", Pointer(SurfaceState), Pointer(DDSURFACEDESC), "int"
    ),
]
