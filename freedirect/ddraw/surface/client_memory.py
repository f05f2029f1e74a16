"""This module implements SetSurfaceDesc, which gives a surface memory that the game supplies."""

from cython import NULL, bint, declare, inline, int
from cython import address as addr
from cython import pointer as ptr
from cython.cimports import c_api as c
from cython.cimports.c_api import DDSURFACEDESC, DWORD, HRESULT, PixelMemory, SurfaceState, adapter
from cython.cimports.freedirect.ddraw.creation.members import set_surface_layout
from cython.cimports.freedirect.ddraw.interop.render_target_sync import free_direct3d_data
from cython.cimports.freedirect.ddraw.layout import find_format, is_valid_size, row_size
from cython.cimports.freedirect.ddraw.surface.memory import (
    describe_client_memory,
    find_container,
    new_client_memory,
    set_surface_memory,
)
from cython.cimports.freedirect.ddraw.surface.palette_and_clipper import attach_palette


def surface_set_surface_desc(
    self: ptr[SurfaceState], desc: ptr[DDSURFACEDESC], flags: DWORD, version: int
) -> HRESULT:
    if not desc or desc.dwSize != adapter.versions[version].desc_size or flags:
        return c.DDERR_INVALIDPARAMS
    error: HRESULT = _check_request(self, desc)
    if error:
        return error
    has_width: bint = desc.dwFlags & c.DDSD_WIDTH
    width: DWORD = desc.dwWidth if has_width else self.desc.dwWidth
    pitch: int = desc.lPitch if has_width else self.memory.pitch
    height: DWORD = desc.dwHeight if desc.dwFlags & c.DDSD_HEIGHT else self.desc.dwHeight
    format = (
        find_format(addr(desc.ddpfPixelFormat))
        if desc.dwFlags & c.DDSD_PIXELFORMAT
        else self.format
    )
    if not format:
        return c.DDERR_INVALIDPIXELFORMAT
    client = declare(PixelMemory)
    if not (
        is_valid_size(format, width, height)
        and describe_client_memory(addr(client), desc.lpSurface, pitch, height, format)
        and find_container(addr(client), self.memory, row_size(format, width))
    ):
        return c.DDERR_INVALIDPARAMS
    memory = new_client_memory(addr(client))
    if not memory:
        return c.DDERR_OUTOFMEMORY
    free_direct3d_data(self)
    set_surface_layout(self, format, width, height)
    set_surface_memory(self, memory)
    attach_palette(self, self.palette if format.engine.kind == c.KIND_INDEXED else NULL)
    return 0


@inline
def _check_request(self: ptr[SurfaceState], desc: ptr[DDSURFACEDESC]) -> HRESULT:
    if (
        not self.desc.ddsCaps.dwCaps & c.DDSCAPS_SYSTEMMEMORY
        or self.displayable
        or self.desc.ddsCaps.dwCaps2 & c.ADAPTER_MANAGED_TEXTURE_CAPS
    ):
        return c.DDERR_INVALIDSURFACETYPE
    flags: DWORD = desc.dwFlags
    optional: DWORD = c.DDSD_WIDTH | c.DDSD_HEIGHT | c.DDSD_PITCH | c.DDSD_PIXELFORMAT | c.DDSD_CAPS
    if flags & ~optional != c.DDSD_LPSURFACE or not desc.lpSurface:
        return c.DDERR_INVALIDPARAMS
    if flags & c.DDSD_CAPS and desc.ddsCaps.dwCaps:
        return c.DDERR_INVALIDCAPS
    if (flags & c.DDSD_WIDTH != 0) != (flags & c.DDSD_PITCH != 0):
        return c.DDERR_INVALIDPARAMS
    return c.DDERR_SURFACEBUSY if self.lock_count or self.dc != NULL else 0
