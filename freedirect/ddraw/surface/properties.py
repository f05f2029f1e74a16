"""This module implements the surface methods that only check, read or set the surface's struct."""

from cython import address as addr
from cython import bint, inline, int
from cython import pointer as ptr
from cython.cimports import c_api as c
from cython.cimports.c_api import DWORD, HRESULT, UINT_PTR, SurfaceState, adapter
from cython.cimports.freedirect.com.unknown import clear_output, return_interface
from cython.cimports.freedirect.desktop.timing.time_scale import game_now


def surface_get_blt_status(self: ptr[SurfaceState], flags: DWORD) -> HRESULT:
    """Only check the arguments, because a blit is complete when its call returns."""
    if flags not in (c.DDGBS_CANBLT, c.DDGBS_ISBLTDONE):
        return c.DDERR_INVALIDPARAMS
    return c.DDERR_SURFACELOST if self.lost else 0


def surface_get_flip_status(self: ptr[SurfaceState], flags: DWORD) -> HRESULT:
    if flags not in (c.DDGFS_CANFLIP, c.DDGFS_ISFLIPDONE):
        return c.DDERR_INVALIDPARAMS
    if self.lost:
        return c.DDERR_SURFACELOST
    if self.flip_done_at and game_now() < self.flip_done_at:
        return c.DDERR_WASSTILLDRAWING
    self.flip_done_at = 0  # so that later calls need not read the clock
    return 0


def surface_get_palette(self: ptr[SurfaceState], out: ptr[UINT_PTR]) -> HRESULT:
    if not clear_output(out):
        return c.DDERR_INVALIDPARAMS
    if self.lost:
        return c.DDERR_SURFACELOST
    if not self.palette:
        return c.DDERR_NOPALETTEATTACHED
    return return_interface(addr(self.palette.header), c.INDEX_OF_IDirectDrawPalette, out)


def surface_get_clipper(self: ptr[SurfaceState], out: ptr[UINT_PTR]) -> HRESULT:
    if not clear_output(out):
        return c.DDERR_INVALIDPARAMS
    if not self.clipper:
        return c.DDERR_NOCLIPPERATTACHED
    return return_interface(addr(self.clipper.header), c.INDEX_OF_IDirectDrawClipper, out)


def surface_get_dd_interface(self: ptr[SurfaceState], out: ptr[UINT_PTR]) -> HRESULT:
    if not out:
        return c.DDERR_INVALIDPARAMS
    interface: int = adapter.versions[self.version].directdraw_index
    return return_interface(addr(self.directdraw.header), interface, out)


def return_surface(surface: ptr[SurfaceState], version: int, out: ptr[UINT_PTR]) -> HRESULT:
    """Give the game the surface interface that goes with a version of IDirectDraw."""
    interface: int = adapter.versions[version].created_surface_index
    return return_interface(addr(surface.header), interface, out)


def uniqueness_value(self: ptr[SurfaceState]) -> DWORD:
    """Return the change count, but never zero, which would mean that the value is unknown."""
    return self.change_count if self.change_count else 1


def surface_get_uniqueness_value(self: ptr[SurfaceState], value: ptr[DWORD]) -> HRESULT:
    if not value:
        return c.DDERR_INVALIDPARAMS
    value[0] = uniqueness_value(self)
    return 0


def surface_change_uniqueness_value(self: ptr[SurfaceState]) -> HRESULT:
    self.change_count = uniqueness_value(self) + 1
    return 0


def surface_page_lock(self: ptr[SurfaceState], flags: DWORD) -> HRESULT:
    """Only count the lock. No hardware reads the pixels, so they may be paged out."""
    return _count_page_locks(self, flags, 1)


def surface_page_unlock(self: ptr[SurfaceState], flags: DWORD) -> HRESULT:
    return _count_page_locks(self, flags, -1)


def surface_set_priority(self: ptr[SurfaceState], priority: DWORD) -> HRESULT:
    error: HRESULT = _check_has_priority(self)
    if not error:
        self.priority = priority
    return error


def surface_get_priority(self: ptr[SurfaceState], priority: ptr[DWORD]) -> HRESULT:
    error: HRESULT = _check_has_priority(self) if priority else c.DDERR_INVALIDPARAMS
    if not error:
        priority[0] = self.priority
    return error


def surface_set_lod(self: ptr[SurfaceState], level: DWORD) -> HRESULT:
    if not _is_managed_root(self):
        return c.DDERR_INVALIDOBJECT
    level_count: DWORD = self.desc.dwMipMapCount
    self.level_of_detail = min(level, level_count - 1) if level_count else 0
    return 0


def surface_get_lod(self: ptr[SurfaceState], level: ptr[DWORD]) -> HRESULT:
    if not level:
        return c.DDERR_INVALIDPARAMS
    if not _is_managed_root(self):
        return c.DDERR_INVALIDOBJECT
    level[0] = self.level_of_detail
    return 0


def _count_page_locks(self: ptr[SurfaceState], flags: DWORD, step: c.LONG) -> HRESULT:
    if flags:
        return c.DDERR_INVALIDPARAMS
    if self.lost:
        return c.DDERR_SURFACELOST
    if self.desc.ddsCaps.dwCaps & c.DDSCAPS_SYSTEMMEMORY:  # video memory is never paged
        if self.page_locks + step < 0:
            return c.DDERR_NOTPAGELOCKED
        self.page_locks += step
    return 0


def _check_has_priority(self: ptr[SurfaceState]) -> HRESULT:
    if self.desc.ddsCaps.dwCaps & c.DDSCAPS_OFFSCREENPLAIN:
        return c.DDERR_INVALIDOBJECT
    return 0 if _is_managed_root(self) else c.DDERR_INVALIDPARAMS


@inline
def _is_managed_root(self: ptr[SurfaceState]) -> bint:
    return not self.root and self.desc.ddsCaps.dwCaps2 & c.ADAPTER_MANAGED_TEXTURE_CAPS != 0
