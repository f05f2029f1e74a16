"""This module implements GetDC and ReleaseDC.

Games draw text in every frame, so released DCs are cached for reuse.
"""

import cython
from cython import NULL, cast, declare, inline, int, p_void, sizeof, void
from cython import address as addr
from cython import pointer as ptr
from cython.cimports import c_api as c
from cython.cimports.c_api import DWORD, HANDLE, HRESULT, RECT, MemoryDc, SurfaceState
from cython.cimports.freedirect.com.lists import list_append, list_remove
from cython.cimports.freedirect.com.unknown import clear_output
from cython.cimports.freedirect.ddraw.interop.render_target_sync import resolve_surface
from cython.cimports.freedirect.ddraw.surface.locking import surface_changed
from cython.cimports.freedirect.ddraw.surface.properties import return_surface
from cython.cimports.freedirect.desktop.gdi.redirection import (
    close_memory_dc,
    init_memory_dc,
    memory_dc_matches,
    take_drawn_bounds,
)
from cython.cimports.freedirect.desktop.present.dirty_rects import (
    start_polling_screen,
    update_output_rects,
)
from cython.cimports.freedirect.desktop.timing.limiter import note_rect_drawn
from cython.cimports.libc.stdlib import calloc, free

# A DC is tied to one block of memory. The cache has room for the three blocks of a flip chain and
# for a sprite sheet. The most recently released DC comes first.
CACHE_SIZE = declare(cython.const[int], 4)
_cached_dcs = declare(ptr[MemoryDc][4])


def surface_get_dc(self: ptr[SurfaceState], out: ptr[p_void]) -> HRESULT:
    if not out:
        return c.DDERR_INVALIDPARAMS
    if self.dc and not self.lost:
        return c.DDERR_DCALREADYCREATED
    out[0] = NULL
    if self.lost:
        return c.DDERR_SURFACELOST
    resolve_surface(self)  # fetch what Direct3D has drawn
    saved_fpu_mode: DWORD = c.mask_fp_exceptions()  # GDI uses floating point
    self.dc = _acquire_dc(self)
    c.restore_fp_mode(saved_fpu_mode)
    if not self.dc:
        return c.DDERR_CANTCREATEDC
    list_append(addr(c.shared_display.surfaces_with_dc), addr(self.dc_link), self)
    if self.displayable:
        start_polling_screen()
    if self.is_visible_primary:
        update_output_rects()
        c.SetBoundsRect(self.dc.memory.hDc, NULL, c.DCB_ENABLE | c.DCB_RESET)
    out[0] = cast(p_void, self.dc.memory.hDc)
    return 0


def surface_release_dc(self: ptr[SurfaceState], dc: HANDLE) -> HRESULT:
    memory_dc: ptr[MemoryDc] = self.dc
    if not memory_dc:
        return c.DDERR_NODC
    if dc != memory_dc.memory.hDc:
        return c.DDERR_INVALIDPARAMS
    self.dc = NULL
    list_remove(addr(self.dc_link))
    saved_fpu_mode: DWORD = c.mask_fp_exceptions()
    c.GdiFlush()
    drawn: RECT = take_drawn_bounds(dc) if self.is_visible_primary else RECT(0, 0, 0, 0)
    # Before caching the DC, deselect the game's fonts and settings, and clip away anything that the
    # game draws later. A DC on client memory is never cached, because Windows holds a DC's memory
    # until the DC is deleted.
    if (
        not self.is_client_memory
        and c.RestoreDC(dc, 1)
        and c.SaveDC(dc)
        and c.IntersectClipRect(dc, 0, 0, 0, 0)
    ):
        for index in range(CACHE_SIZE):
            _cached_dcs[index], memory_dc = memory_dc, _cached_dcs[index]
            if not memory_dc:
                break
    _delete_dc(memory_dc)
    c.restore_fp_mode(saved_fpu_mode)
    surface_changed(self, addr(self.bounds))
    note_rect_drawn(drawn, c.FRAME_END_LOCK)
    return 0


def find_surface_with_dc(dc: HANDLE) -> ptr[SurfaceState]:
    link = c.shared_display.surfaces_with_dc.first
    while link != NULL and cast(ptr[SurfaceState], link.item).dc.memory.hDc != dc:
        link = link.next
    return cast(ptr[SurfaceState], link.item) if link else NULL


def directdraw_get_surface_from_dc(
    self: ptr[c.DirectDrawState], dc: HANDLE, out: ptr[c.UINT_PTR], version: int
) -> HRESULT:
    if not clear_output(out):
        return c.DDERR_INVALIDPARAMS
    surface = find_surface_with_dc(dc)
    return return_surface(surface, version, out) if surface else c.DDERR_NOTFOUND


def delete_surface_dc(surface: ptr[SurfaceState]) -> void:
    """Delete the DC that the game has not released, if there is one."""
    _delete_dc(surface.dc)
    surface.dc = NULL
    list_remove(addr(surface.dc_link))


def delete_cached_dcs(pixels: ptr[c.BYTE]) -> void:
    """Delete the cached DCs on memory that is about to be freed."""
    for index in range(CACHE_SIZE):
        if _cached_dcs[index] and _cached_dcs[index].plane.pixels == pixels:
            _delete_dc(_cached_dcs[index])
            _cached_dcs[index] = NULL


def _acquire_dc(surface: ptr[SurfaceState]) -> ptr[MemoryDc]:
    """Return a cached or new DC for the surface, or null if GDI fails."""
    memory_dc: ptr[MemoryDc]
    colours: ptr[DWORD] = _dc_palette(surface)
    for index in range(CACHE_SIZE):
        memory_dc = _cached_dcs[index]
        if memory_dc and memory_dc_matches(
            memory_dc, surface.image.plane, surface.gdi_format, colours
        ):
            _cached_dcs[index] = NULL
            if c.SelectClipRgn(memory_dc.memory.hDc, 0):
                return memory_dc
            _delete_dc(memory_dc)
    memory_dc = cast(ptr[MemoryDc], calloc(1, sizeof(MemoryDc)))
    if memory_dc and init_memory_dc(memory_dc, surface.image.plane, surface.gdi_format, colours):
        c.SaveDC(memory_dc.memory.hDc)
        return memory_dc
    free(memory_dc)
    return NULL


@inline
def _dc_palette(surface: ptr[SurfaceState]) -> ptr[DWORD]:
    """Return the surface's palette, or else that of its complex surface's root or of the screen."""
    root = surface.root
    if surface.image.format.kind != c.KIND_INDEXED:
        return NULL
    if surface.palette:
        return surface.palette.entries
    if root and root.palette:
        return root.palette.entries
    if c.palettes.primary:
        return c.palettes.primary
    return addr(c.screen_colours.palette[0]) if c.primary.image.plane.pixels else NULL


def _delete_dc(memory_dc: ptr[MemoryDc]) -> void:
    if memory_dc:
        saved_fpu_mode: DWORD = c.mask_fp_exceptions()
        close_memory_dc(addr(memory_dc.memory))
        c.restore_fp_mode(saved_fpu_mode)
        free(memory_dc)
