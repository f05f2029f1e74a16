"""This module declares the structs that DirectDraw's Python objects share with compiled code."""

from freedirect.api.com import BOOL, BYTE, DWORD, HANDLE, RECT
from freedirect.api.ddraw.structs import DDCOLORKEY, DDSURFACEDESC, DDSURFACEDESC2
from freedirect.api.model import Array, Function, InternalConstants, InternalStruct, Pointer
from freedirect.state.com import InterfaceHandle, ObjectHeader, Reference
from freedirect.state.desktop import MemoryDc
from freedirect.state.pixels import ColourKey, Image, Plane
from freedirect.state.raster import RASTER, RenderTarget, Texture


class LOCKS(InternalConstants):
    """The number of separate rectangles of one surface that may be locked at once."""

    MAX = 16


class VERSION(InternalConstants):
    """The length of an array that is indexed by interface version."""

    COUNT = 8


# A palette or a clipper keeps a list of the surfaces that use it, so that it can detach itself.
Attachment = InternalStruct(
    "Attachment", surface=Pointer(), previous=Pointer("Attachment"), next=Pointer("Attachment")
)

DirectDrawState = InternalStruct(
    "DirectDrawState",
    cooperative_level=DWORD,  # DDSCL flags; 0 until SetCooperativeLevel
    has_hardware=BOOL,
    header=ObjectHeader,
    newest_palette=Pointer(),
    newest_unwrapped=Pointer(),  # head of the list of surfaces that have no Python wrapper
)

ClipperState = InternalStruct(
    "ClipperState",
    header=ObjectHeader,
    surfaces=Attachment,  # the list's head
    window=HANDLE,
    rects=Pointer(RECT),  # null while there is no clip list
    count="int",
)

PaletteState = InternalStruct(
    "PaletteState",
    header=ObjectHeader,
    surfaces=Attachment,  # the list's head
    directdraw=Pointer(DirectDrawState),
    creator=Reference,  # the IDirectDraw that the palette holds, if it holds one
    newer=Pointer("PaletteState"),  # the neighbours in the DirectDraw object's list
    older=Pointer("PaletteState"),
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
    journal_number=DWORD,  # identifies the surface in the recording
    valid_in_epoch=DWORD,
    # The pixels as last recorded: null if the game cannot write to the surface, and with 0 bytes
    # per pixel if only Python may compare them.
    shadow=Plane,
)

# A surface's memory. `origin` is the address of pixel (0, 0). `block` is the allocation from
# malloc, or null if the game supplied the memory.
PixelMemory = InternalStruct(
    "PixelMemory",
    origin=Pointer(BYTE),
    pitch="int",
    size="int",
    block=Pointer(BYTE),
    block_size="int",
)

# What compiled code keeps for a surface until the surface has a Python wrapper.
UnwrappedSurface = InternalStruct(
    "UnwrappedSurface",
    directdraw=Pointer(DirectDrawState),  # null once the surface is wrapped
    creator=Pointer(InterfaceHandle),  # the IDirectDraw that the surface holds, or null
    version="int",  # the version of the IDirectDraw that created the surface
    newer=Pointer(),
    older=Pointer(),
)

_SURFACE = Pointer("SurfaceState")
SurfaceState = InternalStruct(
    "SurfaceState",
    image=Image,
    bounds=RECT,  # the pixels that exist; a windowed primary extends over all monitors
    colour_mask=DWORD,  # the bits that a colour key compares
    clipper=Pointer(ClipperState),
    palette=Pointer(PaletteState),
    depth_buffer=Pointer(),  # the attached depth buffer's SurfaceState
    next_mip_level=Pointer(),  # the next mipmap level's SurfaceState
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
    # A complex surface is a root, and a list of other members that were created with it.
    root=_SURFACE,  # null in the root itself
    next_member=_SURFACE,
    next_face=_SURFACE,  # the root of a cube map heads a list of the other faces
    implicit_level=_SURFACE,  # the next mipmap level, if it was created with this one
    next_in_flip_chain=_SURFACE,  # a ring; null outside a flip chain
    added=Pointer(_SURFACE),  # the live surfaces from AddAttachedSurface
    added_count="int",
    unchecked_locks=BOOL,  # Lock accepts any dwSize and any rectangle
    lock_count="int",
    locks=Array(RECT, LOCKS.MAX),
    desc=DDSURFACEDESC2,
    recorded=RecordedSurface,
    creation_order="int64_t",
    video_memory="int",  # bytes charged to the adapter's video memory
    initial_memory=PixelMemory,  # the memory that the surface was created with
    unwrapped=UnwrappedSurface,
    header=ObjectHeader,
    palette_attachment=Attachment,
    clipper_attachment=Attachment,
    page_locks="int",
    priority=DWORD,
    flip_done_at="int64_t",  # the game time at which the flip chain's last flip completes
)

COMPILED = [
    Function("HRESULT", "set_surface_palette", Pointer(SurfaceState), Pointer(PaletteState)),
    Function("HRESULT", "set_surface_clipper", Pointer(SurfaceState), Pointer(ClipperState)),
    Function("void", "attach_palette", Pointer(SurfaceState), Pointer(PaletteState)),
    Function("void", "attach_clipper", Pointer(SurfaceState), Pointer(ClipperState)),
    Function("void", "unlink_palette", Pointer(PaletteState)),
    Function("void", "palette_show", Pointer(PaletteState)),
    Function("void", "clear_texture_cache"),
    Function("void", "resolve_surface", Pointer(SurfaceState)),
    Function(
        "HRESULT", "surface_set_color_key", Pointer(SurfaceState), DWORD, Pointer(DDCOLORKEY), "int"
    ),
    Function("void", "track_flip", Pointer(SurfaceState), Pointer(SurfaceState)),
    Function("void", "surface_changed", Pointer(SurfaceState), Pointer(RECT)),
    Function(
        "HRESULT", "surface_get_surface_desc", Pointer(SurfaceState), Pointer(DDSURFACEDESC), "int"
    ),
]
