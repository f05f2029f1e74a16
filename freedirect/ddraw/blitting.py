"""Blt and BltFast. A game calls them for each sprite, so they never enter the interpreter."""

import cython
from cython.cimports import table as c
from cython.cimports.freedirect.desktop.screen import (
    client_area,
    screen_follow_windows,
    screen_touch,
)
from cython.cimports.freedirect.pixels.blit import Clip, blit, move, paint
from cython.cimports.freedirect.pixels.plane import part
from cython.cimports.freedirect.pixels.rect import common, contains, is_empty
from cython.cimports.table import DDBLTFX, DWORD, HRESULT, RECT, Key, Plane, SurfaceState

SRCCOPY = cython.declare(cython.const[DWORD], 0xCC0020)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def surface_blt_fast(
    self: cython.pointer[SurfaceState],
    x: DWORD,
    y: DWORD,
    source: cython.pointer[SurfaceState],
    source_area: cython.pointer[RECT],
    flags: DWORD,
) -> HRESULT:
    if not source:
        return c.DDERR_INVALIDPARAMS
    if self.clipper:
        return c.DDERR_BLTFASTCANTCLIP
    if flags & c.DDBLTFAST_DESTCOLORKEY:
        return c.DDERR_NOCOLORKEYHW
    taken: RECT = _or_whole(source_area, source)
    refusal: HRESULT = _check_source(self, source, taken)
    if refusal:
        return refusal
    width: DWORD = taken.right - taken.left
    height: DWORD = taken.bottom - taken.top
    if (x | y) > 0xFFFF or x + width > self.desc.dwWidth or y + height > self.desc.dwHeight:
        return c.DDERR_INVALIDRECT
    key: Key = Key(0, 0)
    if flags & c.DDBLTFAST_SRCCOLORKEY and source.desc.dwFlags & c.DDSD_CKSRCBLT:
        key = Key(source.desc.ddckCKSrcBlt.dwColorSpaceLowValue, source.colour_mask)

    area: RECT = RECT(x, y, x + width, y + height)
    if self.visible or source.visible:
        screen_follow_windows()
    to: Plane = part(self.plane, area)
    origin: Plane = part(source.plane, taken)
    if not move(cython.address(to), cython.address(origin), key):
        return c.DDERR_OUTOFMEMORY
    if self.visible:
        screen_touch(cython.address(area))
    return 0


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def surface_blt(
    self: cython.pointer[SurfaceState],
    target_area: cython.pointer[RECT],
    source: cython.pointer[SurfaceState],
    source_area: cython.pointer[RECT],
    flags: DWORD,
    effects: cython.pointer[DDBLTFX],
) -> HRESULT:
    area: RECT = _or_whole(target_area, self)
    taken: RECT = _or_whole(source_area, source) if source else area
    clip: Clip
    refusal: HRESULT = _check_flags(source, flags, effects)
    if not refusal:
        refusal = _check_source(self, source, taken) if source else _check_usable(self)
    if not refusal:
        refusal = _find_clip(self, area, cython.address(clip))
    if refusal:
        return refusal

    if self.visible or (source and source.visible):
        screen_follow_windows()
    if source:
        key: Key = Key(0, 0)
        if flags & c.DDBLT_KEYSRC:
            key = Key(source.desc.ddckCKSrcBlt.dwColorSpaceLowValue, source.colour_mask)
        elif flags & c.DDBLT_KEYSRCOVERRIDE:
            key = Key(effects.ddckSrcColorkey.dwColorSpaceLowValue, source.colour_mask)
        origin: Plane = part(source.plane, taken)
        if not blit(
            cython.address(self.plane), area, cython.address(clip), cython.address(origin), key
        ):
            return c.DDERR_OUTOFMEMORY
    else:
        paint(cython.address(self.plane), area, cython.address(clip), effects.dwFillColor)
    if self.visible:
        area = common(area, clip.bounds)
        screen_touch(cython.address(area))
    return 0


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _or_whole(area: cython.pointer[RECT], surface: cython.pointer[SurfaceState]) -> RECT:
    return area[0] if area else RECT(0, 0, surface.plane.width, surface.plane.height)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _check_usable(surface: cython.pointer[SurfaceState]) -> HRESULT:
    if surface.lost:
        return c.DDERR_SURFACELOST
    return c.DDERR_SURFACEBUSY if surface.lock_count | surface.has_dc else 0


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _check_source(
    self: cython.pointer[SurfaceState], source: cython.pointer[SurfaceState], taken: RECT
) -> HRESULT:
    if is_empty(taken) or not contains(source.reach, taken):
        return c.DDERR_INVALIDRECT
    if source.format != self.format:
        return c.DDERR_UNSUPPORTED
    return _check_usable(self) or _check_usable(source)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _check_flags(
    source: cython.pointer[SurfaceState], flags: DWORD, effects: cython.pointer[DDBLTFX]
) -> HRESULT:
    needs_effects: DWORD = c.DDBLT_COLORFILL | c.DDBLT_DDFX | c.DDBLT_KEYSRCOVERRIDE | c.DDBLT_ROP
    harmless: DWORD = c.DDBLT_WAIT | c.DDBLT_DONOTWAIT | c.DDBLT_ASYNC
    if flags & ~(needs_effects | harmless | c.DDBLT_KEYSRC):
        return c.DDERR_UNSUPPORTED
    if flags & needs_effects and (not effects or effects.dwSize != cython.sizeof(DDBLTFX)):
        return c.DDERR_INVALIDPARAMS
    if flags & c.DDBLT_DDFX and effects.dwDDFX & ~(c.DDBLTFX_NOTEARING | c.DDBLTFX_ARITHSTRETCHY):
        return c.DDERR_UNSUPPORTED
    if flags & c.DDBLT_ROP and effects.dwROP != SRCCOPY:
        return c.DDERR_NORASTEROPHW
    if (source != cython.NULL) == (flags & c.DDBLT_COLORFILL != 0):
        return c.DDERR_INVALIDPARAMS
    if flags & c.DDBLT_KEYSRC and (
        not source or not source.desc.dwFlags & c.DDSD_CKSRCBLT or flags & c.DDBLT_KEYSRCOVERRIDE
    ):
        return c.DDERR_INVALIDPARAMS
    return 0


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _find_clip(
    self: cython.pointer[SurfaceState], area: RECT, clip: cython.pointer[Clip]
) -> HRESULT:
    """With a clipper a blit may hang over the edge; without one it must fit."""
    far: cython.int = 1 << 29
    clip[0] = Clip(self.reach, cython.address(self.reach), 1)
    if is_empty(area) or not contains(
        RECT(-far, -far, far, far) if self.clipper else self.reach, area
    ):
        return c.DDERR_INVALIDRECT
    if not self.clipper:
        return 0
    if self.clipper.window:
        # Other windows need no care here: the presenter draws through this one's own DC.
        clip.bounds = common(self.reach, client_area(self.clipper.window))
    elif self.clipper.rects:
        clip.rects, clip.count = self.clipper.rects, self.clipper.count
    else:
        return c.DDERR_NOCLIPLIST
    return 0
