"""This module declares the adapter's state, and the request for a new surface."""

from freedirect.api.com import BOOL, DWORD, RECT
from freedirect.api.ddraw.flags import DDSCAPS2
from freedirect.api.ddraw.structs import DDSURFACEDESC2
from freedirect.api.model import Array, Function, InternalConstants, InternalStruct, Pointer
from freedirect.state.ddraw import VERSION, DirectDrawState, FormatInfo, PixelMemory


class ADAPTER(InternalConstants):
    """The limits of the emulated adapter, and masks of surface capabilities."""

    # Far more than any period game needs, and safe for those that do signed arithmetic on it.
    VIDEO_MEMORY = 512 << 20
    MAX_SURFACE_SIZE = 1 << 30
    MAX_DIMENSION = 65535
    MAX_BACK_BUFFERS = 1024
    MANAGED_TEXTURE_CAPS = DDSCAPS2.TEXTUREMANAGE | DDSCAPS2.D3DTEXTUREMANAGE
    CUBE_FACE_CAPS = DDSCAPS2.CUBEMAP_POSITIVEX * 0b111111  # six consecutive bits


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
    attaches_chains=BOOL,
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
    expects_late_writes=BOOL,  # the game has changed a texture through an old pointer
    memory_used="int64_t",
    surfaces_created="int64_t",
)

# A validated description of a surface to create, with defaults for what the game left out.
SurfaceRequest = InternalStruct(
    "SurfaceRequest",
    desc=DDSURFACEDESC2,  # as the game passed it
    version="int",  # of the IDirectDraw interface that the game called
    directdraw=Pointer(DirectDrawState),
    caps=DWORD,
    caps2=DWORD,
    format=Pointer(FormatInfo),
    width="int",
    height="int",
    primary_bounds=RECT,
    mip_levels="int",
    back_buffers=DWORD,
    client_memory=PixelMemory,  # its origin is null unless the game supplies the memory
)

VARIABLES = {"adapter": Adapter}

COMPILED = [
    Function("int", name, Pointer(FormatInfo), "int")
    for name in ("row_size", "row_count", "pitch_for")
]
