"""This module declares the adapter's state, and the compiled functions that create surfaces."""

from freedirect.api.com import BOOL, BYTE, DWORD, RECT, UINT_PTR
from freedirect.api.ddraw.flags import DDSCAPS2
from freedirect.api.ddraw.structs import DDPIXELFORMAT, DDSURFACEDESC, DDSURFACEDESC2
from freedirect.api.model import Array, Function, InternalConstants, InternalStruct, Pointer
from freedirect.state.com import ComClass, InterfaceHandle, ObjectHeader
from freedirect.state.ddraw import VERSION, DirectDrawState, PixelMemory, SurfaceState
from freedirect.state.pixels import Format


class ADAPTER(InternalConstants):
    """The limits of the emulated adapter, and masks of surface capabilities."""

    # Far more than any period game needs, and safe for those that do signed arithmetic on it.
    VIDEO_MEMORY = 512 << 20
    MAX_SURFACE_SIZE = 1 << 30
    MAX_DIMENSION = 65535
    MAX_BACK_BUFFERS = 1024
    MANAGED_TEXTURE_CAPS = DDSCAPS2.TEXTUREMANAGE | DDSCAPS2.D3DTEXTUREMANAGE
    CUBE_FACE_CAPS = DDSCAPS2.CUBEMAP_POSITIVEX * 0b111111  # six consecutive bits


# A pixel format that surfaces may have. `engine` describes it to the pixel engine, and `ddpf` to
# the game. `gdi_format` is its D3DDDIFMT value, or 0 if GDI cannot draw on it.
FormatInfo = InternalStruct(
    "FormatInfo",
    engine=Format,
    ddpf=DDPIXELFORMAT,
    bytes_per_pixel="int",
    colour_mask=DWORD,
    gdi_format=DWORD,
)

# What compiled code knows of one interface version. `versions.Rules` explains the flags.
VersionRules = InternalStruct(
    "VersionRules",
    directdraw_index="int",  # of this version of IDirectDraw, in `catalog.INTERFACES`
    surface_index="int",  # of this version of IDirectDrawSurface
    created_surface_index="int",  # of the version that CreateSurface returns
    unknown_iid_error="HRESULT",
    desc_size=DWORD,
    children_add_ref=BOOL,
    allows_lone_back_buffers=BOOL,
    allows_client_memory=BOOL,
    mipmaps_follow_longer_side=BOOL,
    colour_key_per_level=BOOL,
    palette_per_level=BOOL,
    unchecked_texture_locks=BOOL,
)

Adapter = InternalStruct(
    "Adapter",
    formats=Array(FormatInfo, 32),
    format_count="int",
    screen_format=Pointer(FormatInfo),
    versions=Array(VersionRules, VERSION.COUNT),
    plain_surface_header=ObjectHeader,  # the header of a new surface that is not displayable
    palette_class=Pointer(ComClass),
    memory_used="int64_t",
    surfaces_created="int64_t",
)

# A validated description of a surface to create, with defaults for what the game left out.
SurfaceRequest = InternalStruct(
    "SurfaceRequest",
    desc=DDSURFACEDESC2,  # as the game passed it
    version="int",  # of the IDirectDraw interface that the game called
    caps=DWORD,
    caps2=DWORD,
    format=Pointer(FormatInfo),
    width="int",
    height="int",
    primary_bounds=RECT,
    mip_levels="int",
    back_buffers=DWORD,
    memory=PixelMemory,  # memory that the game supplies; its origin is null otherwise
)

VARIABLES = {"adapter": Adapter}

_FORMAT, _REQUEST, _SURFACE = map(Pointer, (FormatInfo, SurfaceRequest, SurfaceState))
COMPILED = [
    Function(_FORMAT, "find_format", Pointer(DDPIXELFORMAT)),
    Function("int", "row_size", _FORMAT, "int"),
    Function("int", "row_count", _FORMAT, "int"),
    Function("int", "pitch_for", _FORMAT, "int"),
    Function(BOOL, "is_valid_size", _FORMAT, DWORD, DWORD),
    Function(BOOL, "use_client_memory", Pointer(PixelMemory), Pointer(), "int", "int", _FORMAT),
    Function(
        "HRESULT", "parse_surface_request", _REQUEST, Pointer(DDSURFACEDESC), "int", "int", "int"
    ),
    Function("HRESULT", "choose_surface_memory", _REQUEST, Pointer(DirectDrawState)),
    Function("int", "available_video_memory", Pointer(DirectDrawState)),
    Function(_SURFACE, "new_surface", _REQUEST, DWORD, DWORD, "int"),
    Function("void", "set_surface_layout", _SURFACE, _FORMAT, "int", "int", RECT),
    Function("void", "set_pixels", _SURFACE, Pointer(BYTE), "int", "int", BOOL),
    Function(_SURFACE, "create_surface_members", Pointer(InterfaceHandle), _REQUEST),
    Function(_SURFACE, "attached_surface_at", _SURFACE, "int"),
    Function(DWORD, "uniqueness_value", _SURFACE),
    Function("void", "register_surface", _SURFACE, "int"),
    Function("void", "free_surface_caches", _SURFACE),
    Function("void", "unregister_surface", _SURFACE),
    # An unwrapped surface has no Python object yet.
    Function(_SURFACE, "find_unwrapped", UINT_PTR),
    Function("void", "unlink_unwrapped", _SURFACE),
]
