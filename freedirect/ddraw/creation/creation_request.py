"""This module validates the description of a surface to create, and fills in its defaults.

A format's `engine` member describes the format to the pixel engine, which does the blits.
"""

from cython import address as addr
from cython import bint, cast, inline, int, sizeof
from cython import pointer as ptr
from cython.cimports import c_api as c
from cython.cimports.c_api import (
    DDSURFACEDESC,
    DDSURFACEDESC2,
    DWORD,
    HRESULT,
    POINT,
    DirectDrawState,
    FormatInfo,
    SurfaceRequest,
    adapter,
)
from cython.cimports.freedirect.ddraw.device.mode import display_size
from cython.cimports.freedirect.ddraw.layout import (
    find_format,
    is_valid_size,
    pitch_for,
    row_count,
    row_size,
)
from cython.cimports.freedirect.ddraw.surface.memory import describe_client_memory
from cython.cimports.libc.stdint import int64_t
from cython.cimports.libc.string import memcpy, memset


def parse_surface_request(
    self: ptr[SurfaceRequest], desc: ptr[DDSURFACEDESC], version: int
) -> HRESULT:
    memset(self, 0, sizeof(SurfaceRequest))
    memcpy(addr(self.desc), desc, min(desc.dwSize, sizeof(DDSURFACEDESC2)))
    flags: DWORD = self.desc.dwFlags
    self.version = version
    self.caps, self.caps2 = self.desc.ddsCaps.dwCaps, self.desc.ddsCaps.dwCaps2
    self.back_buffers = self.desc.dwBackBufferCount if flags & c.DDSD_BACKBUFFERCOUNT else 0
    error: HRESULT = (
        _check_caps(self)
        or _read_format(self)
        or _read_size(self)
        or _read_levels(self)
        or (_read_client_memory(self) if flags & c.DDSD_LPSURFACE else 0)
    )
    if self.caps & c.DDSCAPS_PRIMARYSURFACE:
        self.caps |= c.DDSCAPS_VISIBLE
    if self.caps & c.DDSCAPS_FLIP:
        self.caps |= c.DDSCAPS_FRONTBUFFER
    return error


def choose_surface_memory(self: ptr[SurfaceRequest], directdraw: ptr[DirectDrawState]) -> HRESULT:
    """Choose between video and system memory, unless the game has chosen."""
    in_video_memory: bint = self.caps & c.DDSCAPS_VIDEOMEMORY
    if (in_video_memory or self.caps & c.DDSCAPS_OVERLAY) and not directdraw.has_hardware:
        return c.DDERR_NODIRECTDRAWHW
    buffer_size: int64_t = cast(int64_t, pitch_for(self.format, self.width)) * row_count(
        self.format, self.height
    )
    has_room: bint = buffer_size * (1 + self.back_buffers) <= available_video_memory(directdraw)
    if in_video_memory and not has_room:
        return c.DDERR_OUTOFVIDEOMEMORY
    # No period adapter had 32-bit depth buffers, and games assume that a format in video memory is
    # usable.
    is_32_bit_depth: bint = (
        self.format.engine.kind == c.KIND_DEPTH and self.format == _depth_only_format(32)
    )
    if (
        self.caps & c.DDSCAPS_SYSTEMMEMORY
        or self.caps2 & c.ADAPTER_MANAGED_TEXTURE_CAPS
        or (is_32_bit_depth and not in_video_memory)
        or not has_room
    ):
        self.caps |= c.DDSCAPS_SYSTEMMEMORY
    else:
        self.caps &= ~c.DDSCAPS_NONLOCALVIDMEM
        self.caps |= c.DDSCAPS_VIDEOMEMORY | c.DDSCAPS_LOCALVIDMEM
    return 0


def available_video_memory(directdraw: ptr[DirectDrawState]) -> int:
    return max(c.ADAPTER_VIDEO_MEMORY - adapter.memory_used, 0) if directdraw.has_hardware else 0


@inline
def _check_caps(self: ptr[SurfaceRequest]) -> HRESULT:
    flags: DWORD = self.desc.dwFlags
    caps: DWORD = self.caps
    cube: bint = self.caps2 & c.DDSCAPS2_CUBEMAP
    faces: bint = self.caps2 & c.ADAPTER_CUBE_FACE_CAPS
    managed: bint = self.caps2 & c.ADAPTER_MANAGED_TEXTURE_CAPS
    is_complex: bint = caps & c.DDSCAPS_COMPLEX
    flips: bint = caps & c.DDSCAPS_FLIP
    mipmap: bint = caps & c.DDSCAPS_MIPMAP
    type_caps: DWORD = caps & (
        c.DDSCAPS_PRIMARYSURFACE
        | c.DDSCAPS_OFFSCREENPLAIN
        | c.DDSCAPS_TEXTURE
        | c.DDSCAPS_ZBUFFER
        | c.DDSCAPS_OVERLAY
    )
    memory_caps: DWORD = caps & (c.DDSCAPS_SYSTEMMEMORY | c.DDSCAPS_VIDEOMEMORY)
    is_front_or_back: bint = caps & (c.DDSCAPS_FRONTBUFFER | c.DDSCAPS_BACKBUFFER)
    if caps & c.DDSCAPS_ALPHA or flags & c.DDSD_ALPHABITDEPTH:
        return c.DDERR_NOALPHAHW
    if (
        _has_several_bits(type_caps)
        or _has_several_bits(memory_caps)
        or (
            is_front_or_back
            and (is_complex or not adapter.versions[self.version].allows_lone_back_buffers)
        )
        or (caps & c.DDSCAPS_BACKBUFFER and caps & c.DDSCAPS_PRIMARYSURFACE)
        or (is_complex and not (flips or cube or mipmap))
        or (not is_complex and (flips or flags & c.DDSD_MIPMAPCOUNT))
        or (flips and not 0 < self.back_buffers <= cast(DWORD, c.ADAPTER_MAX_BACK_BUFFERS))
        or (flags & c.DDSD_BACKBUFFERCOUNT and not flips)
        or (flips and (cube or mipmap))
        or (not caps & c.DDSCAPS_TEXTURE and (mipmap or caps & c.DDSCAPS_ALLOCONLOAD or managed))
        or (memory_caps and managed)
        or (caps & c.DDSCAPS_WRITEONLY and not managed)
        or (faces and not cube)
    ):
        return c.DDERR_INVALIDCAPS
    if cube and not faces:
        return c.DDERR_INVALIDPARAMS
    if caps & c.DDSCAPS_OVERLAY and caps & c.DDSCAPS_SYSTEMMEMORY:
        return c.DDERR_NOOVERLAYHW
    return 0


@inline
def _has_several_bits(flags: DWORD) -> bint:
    return flags & (flags - 1) != 0


@inline
def _read_format(self: ptr[SurfaceRequest]) -> HRESULT:
    self.format = adapter.screen_format
    if self.desc.dwFlags & c.DDSD_PIXELFORMAT:
        self.format = find_format(addr(self.desc.ddpfPixelFormat))
    elif self.desc.dwFlags & c.DDSD_ZBUFFERBITDEPTH:
        # The old struct's dwZBufferBitDepth is at the offset of dwMipMapCount.
        self.format = _depth_only_format(self.desc.dwMipMapCount)
    if not self.format:
        return c.DDERR_INVALIDPIXELFORMAT
    kind: int = self.format.engine.kind
    if (
        (self.caps & c.DDSCAPS_PRIMARYSURFACE and self.format != adapter.screen_format)
        or (self.caps & c.DDSCAPS_OVERLAY and kind in (c.KIND_INDEXED, c.KIND_COMPRESSED))
        or (self.caps & c.DDSCAPS_ZBUFFER != 0) != (kind == c.KIND_DEPTH)
    ):
        return c.DDERR_INVALIDPIXELFORMAT
    return 0


@inline
def _depth_only_format(bits: DWORD) -> ptr[FormatInfo]:
    """Return the depth format that uses all its bits for depth, or null."""
    requested: c.DDPIXELFORMAT = c.DDPIXELFORMAT(0, c.DDPF_ZBUFFER, 0, bits, 0, 0, 0, 0)
    return find_format(addr(requested))


@inline
def _read_size(self: ptr[SurfaceRequest]) -> HRESULT:
    size_flags: DWORD = c.DDSD_WIDTH | c.DDSD_HEIGHT
    has_size: DWORD = self.desc.dwFlags & size_flags
    if has_size != (0 if self.caps & c.DDSCAPS_PRIMARYSURFACE else size_flags):
        return c.DDERR_INVALIDPARAMS
    # A primary's memory covers the desktop as it is now, and so its size must not be an older one.
    size: POINT = POINT(self.desc.dwWidth, self.desc.dwHeight) if has_size else display_size(True)
    self.width, self.height = size.x, size.y
    return 0 if is_valid_size(self.format, self.width, self.height) else c.DDERR_INVALIDPARAMS


@inline
def _read_levels(self: ptr[SurfaceRequest]) -> HRESULT:
    self.mip_levels = 1
    if not self.caps & c.DDSCAPS_MIPMAP or not self.caps & c.DDSCAPS_COMPLEX:
        return 0
    if self.format.engine.kind in (c.KIND_YUY2, c.KIND_UYVY, c.KIND_YV12):
        return c.DDERR_INVALIDPIXELFORMAT
    longer: int = max(self.width, self.height)
    if self.desc.dwFlags & c.DDSD_MIPMAPCOUNT:
        self.mip_levels = self.desc.dwMipMapCount
        return 0 if 0 < self.mip_levels <= _count_mip_levels(longer) else c.DDERR_INVALIDPARAMS
    follows_longer_side: bint = adapter.versions[self.version].mipmaps_follow_longer_side
    self.mip_levels = _count_mip_levels(
        longer if follows_longer_side else min(self.width, self.height)
    )
    return 0


@inline
def _count_mip_levels(side: int) -> int:
    levels: int = 0
    while side >> levels:
        levels += 1
    return levels


@inline
def _read_client_memory(self: ptr[SurfaceRequest]) -> HRESULT:
    if not self.caps & c.DDSCAPS_SYSTEMMEMORY or self.caps & c.DDSCAPS_PRIMARYSURFACE:
        return c.DDERR_INVALIDCAPS
    if self.caps & c.DDSCAPS_TEXTURE and self.caps & c.DDSCAPS_COMPLEX:
        return c.DDERR_INVALIDCAPS
    row_bytes: int = row_size(self.format, self.width)
    compressed: bint = self.format.engine.kind == c.KIND_COMPRESSED
    pitch: int = row_bytes if compressed else self.desc.lPitch
    required_flag: DWORD = c.DDSD_LINEARSIZE if compressed else c.DDSD_PITCH
    if (
        not adapter.versions[self.version].allows_client_memory
        or not self.desc.dwFlags & required_flag
        or pitch < row_bytes
        or not describe_client_memory(
            addr(self.client_memory), self.desc.lpSurface, pitch, self.height, self.format
        )
    ):
        return c.DDERR_INVALIDPARAMS
    return 0
