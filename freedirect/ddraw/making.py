"""The beginning and the end of a surface's state."""

import cython
from cython.cimports import table as c
from cython.cimports.freedirect.ddraw.contexts import close_contexts
from cython.cimports.freedirect.ddraw.keys import copy_keys
from cython.cimports.freedirect.ddraw.layout import allocate_pixels
from cython.cimports.freedirect.ddraw.lending import take_back, withdraw
from cython.cimports.libc.stdlib import calloc, free
from cython.cimports.table import (
    BOOL,
    BYTE,
    DWORD,
    RECT,
    KnownFormat,
    Pixels,
    Plane,
    Request,
    SurfaceState,
    card,
)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def new_surface(
    request: cython.pointer[Request], caps: DWORD, caps2: DWORD, level: cython.int
) -> cython.pointer[SurfaceState]:
    """One member of its family, or null. The caller frees it, and `first_pixels.block`."""
    self = cython.cast(cython.pointer[SurfaceState], calloc(1, cython.sizeof(SurfaceState)))
    if not self:
        return self
    width: cython.int = max(request.width >> level, 1)
    height: cython.int = max(request.height >> level, 1)
    reach: RECT = (
        request.primary_reach if caps & c.DDSCAPS_PRIMARYSURFACE else RECT(0, 0, width, height)
    )
    pixels: cython.pointer[Pixels] = cython.address(self.first_pixels)
    pixels[0] = request.memory
    request.memory.origin = cython.NULL  # it is the first member's only
    if not pixels.origin and not allocate_pixels(pixels, reach, request.format):
        free(self)
        return cython.NULL
    self.sheet.image = cython.address(self.image)
    _describe(self, request, caps, caps2, level)
    shape_surface(self, request.format, width, height, reach)
    set_pixels(self, pixels.origin, pixels.pitch, pixels.size, not pixels.block)
    self.on_screen = request.caps & (c.DDSCAPS_PRIMARYSURFACE | c.DDSCAPS_OVERLAY) != 0
    if caps & c.DDSCAPS_TEXTURE and caps & c.DDSCAPS_SYSTEMMEMORY:
        self.unchecked_locks = card.versions[request.version].unchecked_texture_locks
    return self


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _describe(
    self: cython.pointer[SurfaceState],
    request: cython.pointer[Request],
    caps: DWORD,
    caps2: DWORD,
    level: cython.int,
) -> cython.void:
    self.desc.ddsCaps.dwCaps, self.desc.ddsCaps.dwCaps2 = caps, caps2
    self.desc.dwFlags = c.DDSD_CAPS | c.DDSD_WIDTH | c.DDSD_HEIGHT | c.DDSD_PIXELFORMAT
    copy_keys(cython.address(self.desc), cython.address(request.desc))
    if caps & c.DDSCAPS_MIPMAP:
        self.desc.dwFlags |= c.DDSD_MIPMAPCOUNT
        self.desc.dwMipMapCount = request.levels - level
    if request.desc.dwFlags & c.DDSD_TEXTURESTAGE:
        self.desc.dwFlags |= c.DDSD_TEXTURESTAGE
        self.desc.dwTextureStage = request.desc.dwTextureStage


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def shape_surface(
    self: cython.pointer[SurfaceState],
    format: cython.pointer[KnownFormat],
    width: cython.int,
    height: cython.int,
    reach: RECT,
) -> cython.void:
    """`set_pixels` must follow."""
    self.image.plane = Plane(cython.NULL, 0, width, height, format.depth)
    self.image.format = format.engine
    self.reach, self.colour_mask, self.gdi_format = reach, format.colour_mask, format.gdi
    if format.engine.kind == c.KIND_DEPTH:
        self.sheet.depth_mask = format.fields.dwGBitMask
        self.sheet.stencil_mask = format.fields.dwBBitMask
    self.desc.dwWidth, self.desc.dwHeight = width, height
    self.desc.ddpfPixelFormat = format.fields
    self.desc.dwFlags &= ~(c.DDSD_LINEARSIZE | c.DDSD_PITCH)
    self.desc.dwFlags |= c.DDSD_LINEARSIZE if format.engine.kind == c.KIND_BLOCKS else c.DDSD_PITCH


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def set_pixels(
    self: cython.pointer[SurfaceState],
    origin: cython.pointer[BYTE],
    pitch: cython.int,
    size: cython.int,
    foreign: BOOL,
) -> cython.void:
    take_back(self)
    self.foreign = foreign
    self.exposed |= foreign
    self.image.plane.pixels, self.image.plane.pitch = origin, pitch
    self.desc.lPitch = size if self.image.format.kind == c.KIND_BLOCKS else pitch
    self.changes += 1


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def enrol_surface(self: cython.pointer[SurfaceState], size: cython.int) -> cython.void:
    """Once nothing can fail any more."""
    card.surfaces_made += 1
    self.serial = card.surfaces_made
    self.video_memory = size if self.desc.ddsCaps.dwCaps & c.DDSCAPS_VIDEOMEMORY else 0
    card.memory_used += self.video_memory


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def strip_surface(self: cython.pointer[SurfaceState]) -> cython.void:
    """Free what Direct3D and GDI have made of its memory."""
    game: DWORD = c.mask_floats()
    withdraw(self)
    close_contexts(self)
    c.restore_floats(game)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def retire_surface(self: cython.pointer[SurfaceState]) -> cython.void:
    strip_surface(self)
    card.memory_used -= self.video_memory
