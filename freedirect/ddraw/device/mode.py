"""This module reports the display mode, which `display` sets."""

import cython
from cython import NULL, bint, cast, declare, int, p_void, sizeof, void
from cython import address as addr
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
    SurfaceState,
    adapter,
)
from cython.cimports.freedirect.ddraw.layout import pitch_for
from cython.cimports.freedirect.ddraw.surface.locking import is_desc_size
from cython.cimports.libc.string import memcpy, memset

# Asking Windows for the desktop's size costs far more than the calls that games poll.
SIZE_LIFETIME = declare(cython.const[DWORD], 100)  # in milliseconds


def display_size(must_be_current: bint) -> POINT:
    display = addr(c.shared_display)
    if display.follows_desktop and (
        must_be_current or c.GetTickCount() - display.size_read_at > SIZE_LIFETIME
    ):
        display.width = c.GetSystemMetrics(c.SM_CXSCREEN)
        display.height = c.GetSystemMetrics(c.SM_CYSCREEN)
        display.size_read_at = c.GetTickCount()
    return POINT(display.width, display.height)


def matches_mode(primary: ptr[SurfaceState]) -> bint:
    size: POINT = display_size(False)
    has_size: bint = primary.image.plane.width == size.x and primary.image.plane.height == size.y
    return has_size and primary.format == adapter.screen_format


def describe_mode(
    out: p_void, version: int, width: int, height: int, format: ptr[FormatInfo]
) -> void:
    """Fill a DDSURFACEDESC2, whose dwSize then names the struct that this version uses."""
    desc = cast(ptr[DDSURFACEDESC2], memset(out, 0, sizeof(DDSURFACEDESC2)))
    desc.dwSize, desc.dwWidth, desc.dwHeight = adapter.versions[version].desc_size, width, height
    desc.dwFlags = c.DDSD_WIDTH | c.DDSD_HEIGHT | c.DDSD_PITCH | c.DDSD_PIXELFORMAT
    desc.lPitch, desc.ddpfPixelFormat = pitch_for(format, width), format.ddpf


def directdraw_get_display_mode(
    self: ptr[DirectDrawState], out: ptr[DDSURFACEDESC], version: int
) -> HRESULT:
    if not out or not is_desc_size(out.dwSize):
        return c.DDERR_INVALIDPARAMS
    size: POINT = display_size(False)
    desc = declare(DDSURFACEDESC2)
    describe_mode(addr(desc), version, size.x, size.y, adapter.screen_format)
    desc.dwFlags |= c.DDSD_REFRESHRATE
    desc.dwMipMapCount = c.REFRESH_RATE  # this member shares the offset of dwRefreshRate
    memcpy(out, addr(desc), out.dwSize)
    return 0


def directdraw_test_cooperative_level(self: ptr[DirectDrawState]) -> HRESULT:
    owner = c.shared_display.exclusive_owner
    if owner:
        return 0 if owner == self else c.DDERR_EXCLUSIVEMODEALREADYSET
    primary = cast(ptr[SurfaceState], self.primary)
    return c.DDERR_WRONGMODE if primary != NULL and not matches_mode(primary) else 0
