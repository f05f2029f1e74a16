"""This module declares the structs of DirectDraw's objects."""

from freedirect.api.com import BOOL, BYTE, DWORD, GUID, HANDLE, POINT, RECT
from freedirect.api.ddraw.structs import (
    DDCAPS_DX7,
    DDOVERLAYFX,
    DDPIXELFORMAT,
    DDSURFACEDESC2,
    RGNDATAHEADER,
)
from freedirect.api.model import Array, Function, InternalConstants, InternalStruct, Pointer
from freedirect.state.com import LinkedList, ListLink, ObjectHeader, Reference
from freedirect.state.desktop import OUTPUT_WINDOWS, MemoryDc
from freedirect.state.pixels import ColourKey, Format, Image, Plane
from freedirect.state.raster import RASTER, RenderTarget, Texture


class LOCKS(InternalConstants):
    """The number of separate rectangles of one surface that may be locked at once."""

    MAX = 16


class VERSION(InternalConstants):
    """The length of an array that is indexed by interface version."""

    COUNT = 8


class CLIP(InternalConstants):
    MAX_RECTS = 1 << 16  # in a clip list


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

# A block of pixels, which surfaces share and pass on in a flip. `origin` is the address of pixel
# (0, 0). Unless the game supplied the pixels, they are in the `block_size` bytes after this struct.
PixelMemory = InternalStruct(
    "PixelMemory",
    origin=Pointer(BYTE),
    pitch="int",
    size="int",
    block_size="int",
    ref_count="int",
    container=Pointer("PixelMemory"),  # our own memory, if the game supplied a pointer into it
    is_watched=BOOL,  # `on_memory_freed` must be called
)

DirectDrawState = InternalStruct(
    "DirectDrawState",
    header=ObjectHeader,  # its children are its palettes, and the roots of its surfaces
    cooperative_level=DWORD,  # DDSCL flags; 0 until SetCooperativeLevel
    window=HANDLE,  # from SetCooperativeLevel
    has_hardware=BOOL,
    primary=Pointer(),  # the SurfaceState of its newest primary surface, or null
    gdi_memory=Pointer(PixelMemory),  # the memory with which that surface was created
    # GetCaps fills these on its first call. Until then their dwSize is 0.
    driver_caps=DDCAPS_DX7,
    emulation_caps=DDCAPS_DX7,
)

# A region as an RGNDATA from malloc: a header, and then rectangles that do not overlap.
_REGION_DATA = Pointer(RGNDATAHEADER)
ClipperState = InternalStruct(
    "ClipperState",
    header=ObjectHeader,
    surfaces=LinkedList,  # those that it is attached to
    is_initialized=BOOL,
    window=HANDLE,
    clip_list=_REGION_DATA,  # null while there is none
    last_reported=_REGION_DATA,  # the window's region at the last GetClipList, or null
)

PaletteState = InternalStruct(
    "PaletteState",
    header=ObjectHeader,
    surfaces=LinkedList,  # those that it is attached to
    creator=Reference,  # the IDirectDraw that the palette holds, if it holds one
    flags=DWORD,  # DDPCAPS
    entries=Array(DWORD, 256),
    length=DWORD,
    entry_size=DWORD,  # in bytes: 4, or 1 if the entries are indices into a 256-colour palette
    reserves_black_and_white=BOOL,  # entries 0 and 255 are fixed, without DDPCAPS_ALLOW256
    on_screen=BOOL,  # attached to a visible primary surface
    has_alpha=BOOL,
    change_count=DWORD,
)

# The bounds of the changes that took a surface's `change_count` from `first_count` to `last_count`.
DirtyRect = InternalStruct(
    "DirtyRect",
    is_tracked=BOOL,  # the surface has been a texture; until then the other members are not kept
    rect=RECT,
    first_count=DWORD,
    last_count=DWORD,
    was_read=BOOL,  # the texture cache has seen `rect`, so the next change starts a new one
)

# What the texture cache knows about the surface from which it decoded one mipmap level.
DecodedLevel = InternalStruct(
    "DecodedLevel",
    creation_order="int64_t",  # identifies the surface
    pitch="int",
    change_count=DWORD,
    poll_count=DWORD,  # since the last change that a call reported
    stale_rect=RECT,  # the texels that must be decoded again
    shadow=Plane,  # a copy of the surface's bytes; null unless the game may write them at any time
)

# A texture cache entry: a surface decoded for the renderers, and the state that it was decoded in.
DecodedTexture = InternalStruct(
    "DecodedTexture",
    texture=Texture,
    content_id=DWORD,  # changes with the texels or level of detail; 0 while incomplete
    level_of_detail=DWORD,
    palette_change_count=DWORD,
    key=ColourKey,
    last_polled_scene=DWORD,  # the Direct3D scene in which the shadow copies were last compared
    size=DWORD,  # bytes allocated; 0 while the entry has no memory
    newer=Pointer(),  # the neighbours in the cache's list, in order of last use
    older=Pointer(),
    levels=Array(DecodedLevel, RASTER.MAX_MIP_LEVELS),
)

# What compiled code needs to record a surface's blits. It is valid only in one epoch: the recorder
# invalidates all of these structs at once, by incrementing its epoch counter.
RecordedSurface = InternalStruct(
    "RecordedSurface",
    valid_in_epoch=DWORD,
    # The pixels as last recorded: null if the game cannot write to the surface, and with 0 bytes
    # per pixel if only Python may compare them.
    shadow=Plane,
)

# The arguments of the last UpdateOverlay. They matter only while the overlay is visible.
OverlayState = InternalStruct(
    "OverlayState",
    link=ListLink,  # in `shared_display.overlays`
    target=Pointer(),  # the SurfaceState over which the overlay shows
    source_rect=RECT,
    rect=RECT,
    flags=DWORD,  # DDOVER
    fx=DDOVERLAYFX,
    gamma=Pointer(BYTE),  # the look-up tables of its colour controls, or null
)

_SURFACE = Pointer("SurfaceState")
SurfaceState = InternalStruct(
    "SurfaceState",
    header=ObjectHeader,
    image=Image,
    bounds=RECT,  # the pixels that exist; a windowed primary extends over all monitors
    colour_mask=DWORD,  # the bits that a colour key compares
    clipper=Pointer(ClipperState),
    palette=Pointer(PaletteState),
    depth_buffer=Pointer(),  # the attached depth buffer's SurfaceState
    next_mip_level=Pointer(),  # the next mipmap level's SurfaceState
    texture_handle=DWORD,  # from IDirect3DTexture::GetHandle, or 0
    level_of_detail=DWORD,
    render_target=RenderTarget,
    change_count_at_bind=DWORD,  # `change_count` when the surface was last bound to a renderer
    was_presented=BOOL,  # the rendered frame has gone to the screen since that binding
    change_count_at_present=DWORD,  # `change_count` at that moment, plus one for each later blit
    stretch_percent="int",  # the scale of the last blit from this surface to the screen
    # This is null, or an array of two entries from malloc: without and with the colour key.
    decoded_textures=Pointer(DecodedTexture),
    is_client_memory=BOOL,  # the game supplied the memory
    # The game has had a pointer to the pixels, and may still write through it.
    pointer_exposed=BOOL,
    is_visible_primary=BOOL,  # a primary surface that is not lost, so its pixels are the screen's
    displayable=BOOL,  # a primary or overlay surface, or a member of its flip chain
    overlay_visible=BOOL,
    lost=BOOL,
    # The game wrote to the surface, and it must be offered to plug-ins before it is next drawn.
    unseen_by_plugins=BOOL,
    change_count=DWORD,
    dirty=DirtyRect,  # a change that only increments `change_count` makes the whole surface dirty
    dc=Pointer(MemoryDc),  # the DC that GetDC gave to the game, or null
    gdi_format=DWORD,  # the D3DDDIFMT value, or 0 if GDI cannot draw on the surface
    # A complex surface is a root, whose children are the other members that were created with it.
    root=_SURFACE,  # null in the root itself
    next_face=_SURFACE,  # the root of a cube map heads a list of the other faces
    implicit_level=_SURFACE,  # the next mipmap level, if it was created with this one
    next_in_flip_chain=_SURFACE,  # a ring; null outside a flip chain
    added=LinkedList,  # an AddedSurface for each AddAttachedSurface on this surface
    added_to=LinkedList,  # the same, for each that had this surface as its argument
    unchecked_locks=BOOL,  # Lock accepts any dwSize and any rectangle
    lock_count="int",
    locks=Array(RECT, LOCKS.MAX),
    desc=DDSURFACEDESC2,
    recorded=RecordedSurface,
    creation_order="int64_t",
    video_memory="int",  # bytes charged to the adapter's video memory
    memory=Pointer(PixelMemory),
    format=Pointer(FormatInfo),
    directdraw=Pointer(DirectDrawState),
    version="int",  # of the IDirectDraw that created the surface
    creator=Reference,  # that IDirectDraw, if the surface holds it
    palette_link=ListLink,
    clipper_link=ListLink,
    primary_link=ListLink,  # in `shared_display.primaries`
    dc_link=ListLink,  # in `shared_display.surfaces_with_dc`
    overlay=OverlayState,
    private_data=LinkedList,
    page_locks="int",
    priority=DWORD,
    flip_done_at="int64_t",  # the game time at which the flip chain's last flip completes
)

# The result of one AddAttachedSurface. The parent holds a reference to the surface.
AddedSurface = InternalStruct(
    "AddedSurface",
    parent=Pointer(SurfaceState),
    surface=Pointer(SurfaceState),
    version="int",  # of the interface that was called
    reference=Reference,
    parent_link=ListLink,  # in the parent's `added`
    surface_link=ListLink,  # in the surface's `added_to`
)

# One item of a surface's private data. Its `size` bytes follow this struct.
PrivateData = InternalStruct(
    "PrivateData",
    link=ListLink,
    tag=GUID,
    size=DWORD,
    is_object=BOOL,  # the bytes are a counted pointer to a COM object
    uniqueness=DWORD,  # the surface's uniqueness value when volatile data was set; otherwise 0
)

# What all DirectDraw objects share. The pixel format is `adapter.screen_format`.
SharedDisplay = InternalStruct(
    "SharedDisplay",
    width="int",
    height="int",
    follows_desktop=BOOL,  # no mode is set, so the size is the real desktop's
    size_read_at=DWORD,  # GetTickCount's value when that size was read
    exclusive_owner=Pointer(DirectDrawState),
    primaries=LinkedList,  # those that are not lost; they share the first one's pixels
    overlays=LinkedList,  # the visible overlays, from back to front
    surfaces_with_dc=LinkedList,
    clipper_windows=Array(HANDLE, OUTPUT_WINDOWS.MAX),  # those that a primary's clipper has named
)
VARIABLES = {"shared_display": SharedDisplay}

COMPILED = [
    Function(POINT, "display_size"),
    Function("void", "hide_primary", Pointer(SurfaceState)),
    Function("void", "lose_surfaces", Pointer(DirectDrawState)),
    Function("void", "publish_overlays"),
    Function(Pointer(SurfaceState), "find_surface_with_dc", HANDLE),
    Function(Pointer(ClipperState), "new_clipper", BOOL),
    Function("HRESULT", "replace_clip_list", Pointer(ClipperState), _REGION_DATA),
    Function(Pointer(PixelMemory), "new_pixel_memory", "int", "int", "int"),
    Function("void", "set_surface_memory", Pointer(SurfaceState), Pointer(PixelMemory)),
    Function("void", "describe_mode", Pointer(), "int", "int", "int", Pointer(FormatInfo)),
    Function("void", "resolve_surface", Pointer(SurfaceState)),
    Function("void", "surface_changed", Pointer(SurfaceState), Pointer(RECT)),
]
