"""This module creates, registers and cleans up a surface's compiled state."""

from cython import NULL, cast, inline, int, sizeof, void
from cython import address as addr
from cython import pointer as ptr
from cython.cimports import c_api as c
from cython.cimports.c_api import (
    BOOL,
    BYTE,
    DWORD,
    RECT,
    FormatInfo,
    PixelMemory,
    Plane,
    SurfaceRequest,
    SurfaceState,
    adapter,
)
from cython.cimports.freedirect.ddraw.interop.gdi_dc import delete_surface_dcs
from cython.cimports.freedirect.ddraw.interop.render_target_sync import (
    free_direct3d_data,
    resolve_surface,
)
from cython.cimports.freedirect.ddraw.layout import allocate_pixels
from cython.cimports.freedirect.ddraw.surface.colour_keys import copy_keys
from cython.cimports.libc.stdlib import calloc, free


def new_surface(
    request: ptr[SurfaceRequest], caps: DWORD, caps2: DWORD, level: int
) -> ptr[SurfaceState]:
    """Allocate one surface of a request, or return null.

    The caller frees the result and its `initial_memory.block`.
    """
    self = cast(ptr[SurfaceState], calloc(1, sizeof(SurfaceState)))
    if not self:
        return self
    width: int = max(request.width >> level, 1)
    height: int = max(request.height >> level, 1)
    bounds: RECT = (
        request.primary_bounds if caps & c.DDSCAPS_PRIMARYSURFACE else RECT(0, 0, width, height)
    )
    pixels: ptr[PixelMemory] = addr(self.initial_memory)
    pixels[0] = request.memory
    request.memory.origin = NULL  # only the first surface gets the client memory
    if not pixels.origin and not allocate_pixels(pixels, bounds, request.format):
        free(self)
        return NULL
    self.render_target.image = addr(self.image)
    _fill_desc(self, request, caps, caps2, level)
    set_surface_layout(self, request.format, width, height, bounds)
    set_pixels(self, pixels.origin, pixels.pitch, pixels.size, not pixels.block)
    self.displayable = request.caps & (c.DDSCAPS_PRIMARYSURFACE | c.DDSCAPS_OVERLAY) != 0
    if caps & c.DDSCAPS_TEXTURE and caps & c.DDSCAPS_SYSTEMMEMORY:
        self.unchecked_locks = adapter.versions[request.version].unchecked_texture_locks
    return self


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


def set_surface_layout(
    self: ptr[SurfaceState], format: ptr[FormatInfo], width: int, height: int, bounds: RECT
) -> void:
    """Set the surface's format and size. The caller must then call `set_pixels`."""
    self.image.plane = Plane(NULL, 0, width, height, format.bytes_per_pixel)
    self.image.format = format.engine
    self.bounds, self.colour_mask, self.gdi_format = bounds, format.colour_mask, format.gdi_format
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


def set_pixels(
    self: ptr[SurfaceState], origin: ptr[BYTE], pitch: int, size: int, is_client_memory: BOOL
) -> void:
    resolve_surface(self)
    self.is_client_memory = is_client_memory
    self.pointer_exposed |= is_client_memory
    self.image.plane.pixels, self.image.plane.pitch = origin, pitch
    self.desc.lPitch = size if self.image.format.kind == c.KIND_COMPRESSED else pitch
    self.change_count += 1


def register_surface(self: ptr[SurfaceState], size: int) -> void:
    """Note the surface's order of creation, and count its video memory.

    Call this after the last step that can fail.
    """
    adapter.surfaces_created += 1
    self.creation_order = adapter.surfaces_created
    self.video_memory = size if self.desc.ddsCaps.dwCaps & c.DDSCAPS_VIDEOMEMORY else 0
    adapter.memory_used += self.video_memory


def free_surface_caches(self: ptr[SurfaceState]) -> void:
    """Free the render target, cached textures and DCs that refer to the surface's memory."""
    saved_fpu_mode: DWORD = c.mask_fp_exceptions()
    free_direct3d_data(self)
    delete_surface_dcs(self)
    c.restore_fp_mode(saved_fpu_mode)


def unregister_surface(self: ptr[SurfaceState]) -> void:
    free_surface_caches(self)
    adapter.memory_used -= self.video_memory
