"""This module implements GetDC and ReleaseDC.

Games draw text in every frame, so released DCs are cached for reuse.
"""

import cython
from cython.cimports import table as c
from cython.cimports.freedirect.ddraw.interop.render_target_sync import resolve_surface
from cython.cimports.freedirect.ddraw.surface.locking import surface_changed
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
from cython.cimports.table import DWORD, HANDLE, HRESULT, RECT, MemoryDc, SurfaceState

# The cache has room for a flip chain, whose memory rotates, and a sprite sheet. The most recently
# released DC comes first.
CACHE_SIZE = cython.declare(cython.const[cython.int], 4)
_cached_dcs = cython.declare(cython.pointer[MemoryDc][4])


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def surface_get_dc(
    self: cython.pointer[SurfaceState], out: cython.pointer[cython.p_void]
) -> HRESULT:
    if not out:
        return c.DDERR_INVALIDPARAMS
    if self.dc and not self.lost:
        return c.DDERR_DCALREADYCREATED
    out[0] = cython.NULL
    if self.lost:
        return c.DDERR_SURFACELOST
    resolve_surface(self)
    saved_fpu_mode: DWORD = c.mask_fp_exceptions()  # GDI uses floating point
    self.dc = _acquire_dc(self)
    c.restore_fp_mode(saved_fpu_mode)
    if not self.dc:
        return c.DDERR_CANTCREATEDC
    if self.displayable:
        start_polling_screen()
    if self.visible:
        update_output_rects()
        c.SetBoundsRect(self.dc.memory.hDc, cython.NULL, c.DCB_ENABLE | c.DCB_RESET)
    out[0] = cython.cast(cython.p_void, self.dc.memory.hDc)
    return 0


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def surface_release_dc(self: cython.pointer[SurfaceState], dc: HANDLE) -> HRESULT:
    memory_dc: cython.pointer[MemoryDc] = self.dc
    if not memory_dc:
        return c.DDERR_NODC
    if dc != memory_dc.memory.hDc:
        return c.DDERR_INVALIDPARAMS
    self.dc = cython.NULL
    saved_fpu_mode: DWORD = c.mask_fp_exceptions()
    c.GdiFlush()
    drawn: RECT = take_drawn_bounds(dc) if self.visible else RECT(0, 0, 0, 0)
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
    surface_changed(self, cython.address(self.bounds))
    note_rect_drawn(drawn, c.FRAME_END_LOCK)
    return 0


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def delete_surface_dcs(surface: cython.pointer[SurfaceState]) -> cython.void:
    """Delete the surface's DC and its cached DCs. Call this before its memory is freed."""
    _delete_dc(surface.dc)
    surface.dc = cython.NULL
    for index in range(CACHE_SIZE):
        if _cached_dcs[index] and _cached_dcs[index].plane.pixels == surface.image.plane.pixels:
            _delete_dc(_cached_dcs[index])
            _cached_dcs[index] = cython.NULL


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _acquire_dc(surface: cython.pointer[SurfaceState]) -> cython.pointer[MemoryDc]:
    """Return a cached or new DC for the surface, or null if GDI fails."""
    memory_dc: cython.pointer[MemoryDc]
    colours: cython.pointer[DWORD] = _dc_palette(surface)
    for index in range(CACHE_SIZE):
        memory_dc = _cached_dcs[index]
        if memory_dc and memory_dc_matches(
            memory_dc, surface.image.plane, surface.gdi_format, colours
        ):
            _cached_dcs[index] = cython.NULL
            if c.SelectClipRgn(memory_dc.memory.hDc, 0):
                return memory_dc
            _delete_dc(memory_dc)
    memory_dc = cython.cast(cython.pointer[MemoryDc], calloc(1, cython.sizeof(MemoryDc)))
    if memory_dc and init_memory_dc(memory_dc, surface.image.plane, surface.gdi_format, colours):
        c.SaveDC(memory_dc.memory.hDc)
        return memory_dc
    free(memory_dc)
    return cython.NULL


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _dc_palette(surface: cython.pointer[SurfaceState]) -> cython.pointer[DWORD]:
    """Return the surface's palette, or else that of its complex surface's root or of the screen."""
    root = cython.cast(cython.pointer[SurfaceState], surface.root)
    if surface.image.format.kind != c.KIND_INDEXED:
        return cython.NULL
    if surface.palette:
        return surface.palette.entries
    if root and root.palette:
        return root.palette.entries
    if c.palettes.primary:
        return c.palettes.primary
    return (
        cython.address(c.screen_colours.palette[0]) if c.primary.image.plane.pixels else cython.NULL
    )


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _delete_dc(memory_dc: cython.pointer[MemoryDc]) -> cython.void:
    if memory_dc:
        close_memory_dc(cython.address(memory_dc.memory))
        free(memory_dc)
