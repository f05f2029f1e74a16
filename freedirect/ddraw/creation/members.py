"""This module creates and destroys one surface, which may be a member of a complex surface."""

from cython import NULL, cast, inline, int, p_void, sizeof, void
from cython import address as addr
from cython import pointer as ptr
from cython.cimports import c_api as c
from cython.cimports.c_api import (
    DWORD,
    RECT,
    FormatInfo,
    PixelMemory,
    Plane,
    SurfaceRequest,
    SurfaceState,
    adapter,
)
from cython.cimports.freedirect.com.handles import handle_for
from cython.cimports.freedirect.com.lifetime import destroy_object, new_object
from cython.cimports.freedirect.com.references import set_reference
from cython.cimports.freedirect.com.unknown import hide_interface
from cython.cimports.freedirect.ddraw.interop.gdi_dc import delete_surface_dc
from cython.cimports.freedirect.ddraw.interop.render_target_sync import free_direct3d_data
from cython.cimports.freedirect.ddraw.surface.attachments import detach_from_all
from cython.cimports.freedirect.ddraw.surface.colour_keys import copy_keys
from cython.cimports.freedirect.ddraw.surface.memory import (
    allocate_pixels,
    new_client_memory,
    release_memory,
    set_surface_memory,
)
from cython.cimports.freedirect.ddraw.surface.overlay import hide_overlays_of
from cython.cimports.freedirect.ddraw.surface.palette_and_clipper import (
    attach_clipper,
    attach_palette,
)
from cython.cimports.freedirect.ddraw.surface.primaries import hide_primary, set_primary_of
from cython.cimports.freedirect.ddraw.surface.private_data import free_private_data


def new_surface(
    request: ptr[SurfaceRequest], caps: DWORD, caps2: DWORD, level: int, memory: ptr[PixelMemory]
) -> ptr[SurfaceState]:
    """Create one surface of a request, or return null. `memory` is null, or another surface's."""
    self = cast(
        ptr[SurfaceState], new_object(c.CLASS_SURFACE, sizeof(SurfaceState), cast(p_void, _destroy))
    )
    if not self:
        return NULL
    rules = addr(adapter.versions[request.version])
    self.directdraw, self.version = request.directdraw, request.version
    self.header.unknown_iid_error = rules.unknown_iid_error
    if not caps & (c.DDSCAPS_PRIMARYSURFACE | c.DDSCAPS_OVERLAY):
        hide_interface(addr(self.header), c.INDEX_OF_IDirectDrawColorControl)
    if request.version == 7:  # it has no texture interface, and cannot become a device
        hide_interface(addr(self.header), c.QUERY_AGGREGATED)
    self.render_target.image = addr(self.image)
    self.displayable = request.caps & (c.DDSCAPS_PRIMARYSURFACE | c.DDSCAPS_OVERLAY) != 0
    if caps & c.DDSCAPS_TEXTURE and caps & c.DDSCAPS_SYSTEMMEMORY:
        self.unchecked_locks = rules.unchecked_texture_locks
    _fill_desc(self, request, caps, caps2, level)
    set_surface_layout(
        self, request.format, max(request.width >> level, 1), max(request.height >> level, 1)
    )
    if caps & c.DDSCAPS_PRIMARYSURFACE:
        self.bounds = request.primary_bounds
    if handle_for(addr(self.header), rules.created_surface_index):
        memory = memory if memory else _new_memory(self, request)
    if not self.header.first_handle or not memory:
        destroy_object(addr(self.header))
        return NULL
    set_surface_memory(self, memory)
    adapter.surfaces_created += 1
    self.creation_order = adapter.surfaces_created
    self.video_memory = memory.size if caps & c.DDSCAPS_VIDEOMEMORY else 0
    adapter.memory_used += self.video_memory
    return self


def set_surface_layout(
    self: ptr[SurfaceState], format: ptr[FormatInfo], width: int, height: int
) -> void:
    """Set the surface's format and size. The caller must then call `set_surface_memory`."""
    self.image.plane = Plane(NULL, 0, width, height, format.bytes_per_pixel)
    self.format, self.image.format, self.bounds = format, format.engine, RECT(0, 0, width, height)
    self.colour_mask, self.gdi_format = format.colour_mask, format.gdi_format
    if format.engine.kind == c.KIND_DEPTH:
        # These members share the offsets of dwZBitMask and dwStencilBitMask.
        self.render_target.depth_mask = format.ddpf.dwGBitMask
        self.render_target.stencil_mask = format.ddpf.dwBBitMask
    self.desc.dwWidth, self.desc.dwHeight = width, height
    self.desc.ddpfPixelFormat = format.ddpf
    self.desc.dwFlags &= ~(c.DDSD_LINEARSIZE | c.DDSD_PITCH)
    self.desc.dwFlags |= (
        c.DDSD_LINEARSIZE if format.engine.kind == c.KIND_COMPRESSED else c.DDSD_PITCH
    )


def _destroy(self: ptr[SurfaceState]) -> void:
    free_direct3d_data(self)
    delete_surface_dc(self)
    adapter.memory_used -= self.video_memory
    if self.directdraw.primary == self:
        set_primary_of(self.directdraw, NULL)
    # Another thread may destroy the DirectDraw object during any of the next steps.
    if self.is_visible_primary:
        c.flush_presenter()
        hide_primary(self)
    hide_overlays_of(self)
    detach_from_all(self)
    attach_palette(self, NULL)
    attach_clipper(self, NULL)
    free_private_data(self)
    release_memory(self.memory)
    set_reference(addr(self.creator), NULL)


@inline
def _new_memory(self: ptr[SurfaceState], request: ptr[SurfaceRequest]) -> ptr[PixelMemory]:
    if not request.client_memory.origin:
        return allocate_pixels(self.bounds, request.format)
    memory = new_client_memory(addr(request.client_memory))
    request.client_memory.origin = NULL  # only the first member gets the client memory
    return memory


@inline
def _fill_desc(
    self: ptr[SurfaceState], request: ptr[SurfaceRequest], caps: DWORD, caps2: DWORD, level: int
) -> void:
    self.desc.ddsCaps.dwCaps, self.desc.ddsCaps.dwCaps2 = caps, caps2
    self.desc.dwFlags = c.DDSD_CAPS | c.DDSD_WIDTH | c.DDSD_HEIGHT | c.DDSD_PIXELFORMAT
    copy_keys(addr(self.desc), addr(request.desc))
    if caps & c.DDSCAPS_MIPMAP:
        self.desc.dwFlags |= c.DDSD_MIPMAPCOUNT
        self.desc.dwMipMapCount = request.mip_levels - level
    if request.desc.dwFlags & c.DDSD_TEXTURESTAGE:
        self.desc.dwFlags |= c.DDSD_TEXTURESTAGE
        self.desc.dwTextureStage = request.desc.dwTextureStage
