"""GetDC and ReleaseDC. Games write text in each frame, so released DCs are kept for the next."""

import cython
from cython.cimports import table as c
from cython.cimports.freedirect.ddraw.access import surface_changed
from cython.cimports.freedirect.ddraw.lending import take_back
from cython.cimports.freedirect.desktop.easel import (
    close_memory_dc,
    drawn_area,
    easel_fits,
    set_up_easel,
)
from cython.cimports.freedirect.desktop.limiter import frame_painted
from cython.cimports.freedirect.desktop.screen import screen_follow_windows, screen_watch
from cython.cimports.libc.stdlib import calloc, free
from cython.cimports.table import DWORD, HANDLE, HRESULT, RECT, Easel, SurfaceState, screen

# Enough for a flip chain, whose memory goes round, and a sprite sheet. The newest comes first.
SPARES = cython.declare(cython.const[cython.int], 4)
_spares = cython.declare(cython.pointer[Easel][4])


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def surface_get_dc(
    self: cython.pointer[SurfaceState], given: cython.pointer[cython.p_void]
) -> HRESULT:
    if not given:
        return c.DDERR_INVALIDPARAMS
    if self.easel and not self.lost:
        return c.DDERR_DCALREADYCREATED
    given[0] = cython.NULL
    if self.lost:
        return c.DDERR_SURFACELOST
    take_back(self)
    game: DWORD = c.mask_floats()  # GDI computes with them
    self.easel = _take(self)
    c.restore_floats(game)
    if not self.easel:
        return c.DDERR_CANTCREATEDC
    if self.on_screen:
        screen_watch()
    if self.visible:
        screen_follow_windows()
        c.SetBoundsRect(self.easel.memory.hDc, cython.NULL, c.DCB_ENABLE | c.DCB_RESET)
    given[0] = cython.cast(cython.p_void, self.easel.memory.hDc)
    return 0


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def surface_release_dc(self: cython.pointer[SurfaceState], dc: HANDLE) -> HRESULT:
    easel: cython.pointer[Easel] = self.easel
    if not easel:
        return c.DDERR_NODC
    if dc != easel.memory.hDc:
        return c.DDERR_INVALIDPARAMS
    self.easel = cython.NULL
    game: DWORD = c.mask_floats()
    c.GdiFlush()
    drawn: RECT = drawn_area(dc) if self.visible else RECT(0, 0, 0, 0)
    # It lets go of the game's fonts and settings, and a game that draws on draws nothing.
    # Windows holds a DC's memory until the DC ends, so none is kept on the game's own.
    if (
        not self.foreign
        and c.RestoreDC(dc, 1)
        and c.SaveDC(dc)
        and c.IntersectClipRect(dc, 0, 0, 0, 0)
    ):
        for index in range(SPARES):
            _spares[index], easel = easel, _spares[index]
            if not easel:
                break
    _close(easel)
    c.restore_floats(game)
    surface_changed(self, cython.address(self.reach))
    frame_painted(drawn, c.BEAT_LOCK)
    return 0


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def close_contexts(surface: cython.pointer[SurfaceState]) -> cython.void:
    """Before its memory goes."""
    _close(surface.easel)
    surface.easel = cython.NULL
    for index in range(SPARES):
        if _spares[index] and _spares[index].plane.pixels == surface.image.plane.pixels:
            _close(_spares[index])
            _spares[index] = cython.NULL


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _take(surface: cython.pointer[SurfaceState]) -> cython.pointer[Easel]:
    """Null if GDI refuses."""
    easel: cython.pointer[Easel]
    colours: cython.pointer[DWORD] = _colours(surface)
    for index in range(SPARES):
        easel = _spares[index]
        if easel and easel_fits(easel, surface.image.plane, surface.gdi_format, colours):
            _spares[index] = cython.NULL
            if c.SelectClipRgn(easel.memory.hDc, 0):
                return easel
            _close(easel)
    easel = cython.cast(cython.pointer[Easel], calloc(1, cython.sizeof(Easel)))
    if easel and set_up_easel(easel, surface.image.plane, surface.gdi_format, colours):
        c.SaveDC(easel.memory.hDc)
        return easel
    free(easel)
    return cython.NULL


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _colours(surface: cython.pointer[SurfaceState]) -> cython.pointer[DWORD]:
    """Its own palette, or else that of the surface that it was made with, or the screen's."""
    root = cython.cast(cython.pointer[SurfaceState], surface.root)
    if surface.image.format.kind != c.KIND_INDEXED:
        return cython.NULL
    if surface.palette:
        return surface.palette.entries
    if root and root.palette:
        return root.palette.entries
    if screen.primary_palette:
        return screen.primary_palette
    return cython.address(screen.colours.palette[0]) if screen.picture.plane.pixels else cython.NULL


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _close(easel: cython.pointer[Easel]) -> cython.void:
    if easel:
        close_memory_dc(cython.address(easel.memory))
        free(easel)
