"""What the compiled making of surfaces needs to know, and what Python calls of it."""

from freedirect.api.com import BOOL, BYTE, DWORD, HANDLE, RECT
from freedirect.api.ddraw.flags import DDSCAPS2
from freedirect.api.ddraw.state import VERSION, DirectDrawState, Pixels, SurfaceState
from freedirect.api.ddraw.structs import DDPIXELFORMAT, DDSURFACEDESC, DDSURFACEDESC2
from freedirect.api.model import Array, Function, OwnConstants, OwnStruct, Pointer
from freedirect.api.pixels import Format


class CARD(OwnConstants):
    """The video card's limits, and sets of its capabilities."""

    # Far more than any period game needs, and safe for those that do signed arithmetic on it.
    MEMORY = 512 << 20
    LARGEST_SURFACE = 1 << 30
    LONGEST_SIDE = 65535
    MOST_BACK_BUFFERS = 1024
    MANAGED = DDSCAPS2.TEXTUREMANAGE | DDSCAPS2.D3DTEXTUREMANAGE
    CUBE_FACES = DDSCAPS2.CUBEMAP_POSITIVEX * 0b111111


KnownFormat = OwnStruct(
    "KnownFormat", engine=Format, fields=DDPIXELFORMAT, depth="int", colour_mask=DWORD, gdi=DWORD
)

# The flags are those of `versions.Rules`.
Version = OwnStruct(
    "Version",
    surface_iid=Array(BYTE, 16),
    surface_vtable=HANDLE,  # 0 if there is no such version
    surface_made="int",  # the version of the interface that CreateSurface gives
    desc_size=DWORD,
    children_hold_device=BOOL,
    lone_buffers=BOOL,
    own_memory=BOOL,
    long_mipmaps=BOOL,
    key_per_level=BOOL,
    unchecked_texture_locks=BOOL,
)

Card = OwnStruct(
    "Card",
    formats=Array(KnownFormat, 32),
    format_count="int",
    screen_format=Pointer(KnownFormat),
    versions=Array(Version, VERSION.COUNT),
    memory_used="int64_t",
    surfaces_made="int64_t",
    is_observed=BOOL,  # a tool counts or follows the objects, so each surface needs one at once
)

# A description that has been checked, with what it left out filled in.
Request = OwnStruct(
    "Request",
    desc=DDSURFACEDESC2,  # as it was given
    version="int",
    caps=DWORD,
    caps2=DWORD,
    format=Pointer(KnownFormat),
    width="int",
    height="int",
    primary_reach=RECT,
    levels="int",
    back_buffers=DWORD,
    memory=Pixels,  # the game's own, or null
)

VARIABLES = {"card": Card}

_FORMAT, _REQUEST, _SURFACE = map(Pointer, (KnownFormat, Request, SurfaceState))
COMPILED = [
    Function(_FORMAT, "find_format", Pointer(DDPIXELFORMAT)),
    Function("int", "row_size", _FORMAT, "int"),
    Function("int", "row_count", _FORMAT, "int"),
    Function("int", "pitch_for", _FORMAT, "int"),
    Function(BOOL, "is_valid_size", _FORMAT, DWORD, DWORD),
    Function(BOOL, "borrow_pixels", Pointer(Pixels), Pointer(), "int", "int", _FORMAT),
    Function("HRESULT", "read_request", _REQUEST, Pointer(DDSURFACEDESC), "int", "int", "int"),
    Function("HRESULT", "place_request", _REQUEST, Pointer(DirectDrawState)),
    Function("int", "free_video_memory", Pointer(DirectDrawState)),
    Function(_SURFACE, "new_surface", _REQUEST, DWORD, DWORD, "int"),
    Function("void", "shape_surface", _SURFACE, _FORMAT, "int", "int", RECT),
    Function("void", "set_pixels", _SURFACE, Pointer(BYTE), "int", "int", BOOL),
    Function("void", "enrol_surface", _SURFACE, "int"),
    Function("void", "strip_surface", _SURFACE),
    Function("void", "retire_surface", _SURFACE),
    Function(_SURFACE, "find_newborn", HANDLE),
    Function("void", "unlist_newborn", _SURFACE),
    Function("void", "free_block", Pointer()),
]
