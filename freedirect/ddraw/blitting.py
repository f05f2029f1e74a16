"""All that Blt, BltFast and BltBatch can do and refuse. The first two come by way of `sprites`."""

import cython
from cython.cimports import table as c
from cython.cimports.freedirect.ddraw.access import is_engaged, surface_changed, unusable
from cython.cimports.freedirect.ddraw.effects import read_effects, surface_key
from cython.cimports.freedirect.ddraw.lending import fill_by_renderer, take_back
from cython.cimports.freedirect.ddraw.showing import note_blit
from cython.cimports.freedirect.desktop.limiter import frame_painted
from cython.cimports.freedirect.desktop.regions import visible_region
from cython.cimports.freedirect.desktop.screen import client_area, screen_follow_windows
from cython.cimports.freedirect.pixels.blit import Clip, blit, move, paint
from cython.cimports.freedirect.pixels.plane import no_effects, no_key, part
from cython.cimports.freedirect.pixels.rect import common, contains, is_empty, same_size
from cython.cimports.table import (
    DDBLTBATCH,
    DDBLTFX,
    DWORD,
    HANDLE,
    HRESULT,
    RECT,
    Effects,
    Plane,
    SurfaceState,
)

# An RGNDATA, whose header is as large as two rectangles.
_region_data = cython.declare(RECT[2 + 256])


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def blt_fast(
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
    taken: RECT = _or_whole(source_area, source)
    refusal: HRESULT = _check_source(self, source, taken)
    if refusal:
        return refusal
    area: RECT = RECT(x, y, x + taken.right - taken.left, y + taken.bottom - taken.top)
    if (x | y) > c.CARD_LONGEST_SIDE or not contains(self.reach, area):
        return c.DDERR_INVALIDRECT
    effects: Effects = no_effects()
    if flags & c.DDBLTFAST_SRCCOLORKEY:
        effects.source_key = surface_key(source, c.DDSD_CKSRCBLT)
    if flags & c.DDBLTFAST_DESTCOLORKEY:
        effects.target_key = surface_key(self, c.DDSD_CKDESTBLT)
    clip: Clip = Clip(area, cython.address(area), 1)
    return _draw(self, area, cython.address(clip), source, taken, 0, cython.address(effects))


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def blt(
    self: cython.pointer[SurfaceState],
    target_area: cython.pointer[RECT],
    source: cython.pointer[SurfaceState],
    source_area: cython.pointer[RECT],
    flags: DWORD,
    extras: cython.pointer[DDBLTFX],
    version: cython.int,
) -> HRESULT:
    area: RECT = _or_whole(target_area, self)
    taken: RECT = _or_whole(source_area, source) if source else area
    clip: Clip
    effects: Effects = no_effects()
    refusal: HRESULT = read_effects(cython.address(effects), self, source, flags, extras, version)
    if not refusal:
        refusal = _check_source(self, source, taken) if source else unusable(self)
    if not refusal:
        refusal = _find_clip(self, area, cython.address(clip))
    if refusal:
        return refusal
    if not source:
        fills: cython.bint = flags & ~TIMING in (c.DDBLT_COLORFILL, c.DDBLT_DEPTHFILL)
        if fills and fill_by_renderer(self, area, extras.dwFillColor):
            return 0
        take_back(self)
    colour: DWORD = 0 if source else extras.dwFillColor
    return _draw(self, area, cython.address(clip), source, taken, colour, cython.address(effects))


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def surface_blt_batch(
    self: cython.pointer[SurfaceState],
    batch: cython.pointer[DDBLTBATCH],
    count: DWORD,
    flags: DWORD,
    version: cython.int,
) -> HRESULT:
    """Stops at the first blit that fails."""
    if not batch or flags:
        return c.DDERR_INVALIDPARAMS
    for index in range(count):
        c.screen.blits += 1
        one: DDBLTBATCH = batch[index]
        source: cython.pointer[SurfaceState] = cython.cast(
            cython.pointer[SurfaceState], c.state_of(one.lpDDSSrc, c.STATE_SurfaceState)
        )
        if one.lpDDSSrc and not source:
            return c.DDERR_INVALIDOBJECT
        refusal: HRESULT = blt(
            self, one.lprDest, source, one.lprSrc, one.dwFlags, one.lpDDBltFx, version
        )
        if refusal:
            return refusal
    return 0


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _draw(
    self: cython.pointer[SurfaceState],
    area: RECT,
    clip: cython.pointer[Clip],
    source: cython.pointer[SurfaceState],
    taken: RECT,
    colour: DWORD,
    effects: cython.pointer[Effects],
) -> HRESULT:
    if self.image.format.kind == c.KIND_BLOCKS and not _compresses(self, area, source, taken):
        return _copy_blocks(self, area, source, taken, effects)
    if self.visible or (source and source.visible):
        screen_follow_windows()
    done: cython.bint
    if source:
        game: DWORD = c.mask_floats() if effects.angle else 0
        done = blit(
            cython.address(self.image), area, clip, cython.address(source.image), taken, effects
        )
        if effects.angle:
            c.restore_floats(game)
    else:
        done = paint(cython.address(self.image), area, clip, colour, effects)
    if not done:
        return c.DDERR_OUTOFMEMORY
    note_blit(self, area, clip, source, taken, effects)
    area = common(area, clip.bounds)
    surface_changed(self, cython.address(area))
    if self.visible:
        frame_painted(area, c.BEAT_COPY if source else c.BEAT_WAIT)
    return 0


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _copy_blocks(
    self: cython.pointer[SurfaceState],
    area: RECT,
    source: cython.pointer[SurfaceState],
    taken: RECT,
    effects: cython.pointer[Effects],
) -> HRESULT:
    """Between surfaces of one compressed format, blocks are copied as they are."""
    changes: cython.bint = (
        effects.mirror_x or effects.mirror_y or effects.angle or effects.rop != c.ROP_COPY
    )
    keyed: cython.bint = effects.source_key.mask or effects.target_key.mask
    if not source or self.clipper or changes or keyed:
        return c.DDERR_UNSUPPORTED
    if (area.left | area.top | taken.left | taken.top) & 3:
        return c.DDERR_INVALIDRECT
    to: Plane = _blocks(self, area)
    origin: Plane = _blocks(source, taken)
    if not move(cython.address(to), cython.address(origin), no_key()):
        return c.DDERR_OUTOFMEMORY
    surface_changed(self, cython.address(area))
    return 0


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _compresses(
    self: cython.pointer[SurfaceState],
    area: RECT,
    source: cython.pointer[SurfaceState],
    taken: RECT,
) -> cython.bint:
    if not source:
        return False
    return source.image.format.id != self.image.format.id or not same_size(area, taken)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _blocks(surface: cython.pointer[SurfaceState], area: RECT) -> Plane:
    size: cython.int = 2 * surface.image.format.bits
    as_bytes: Plane = surface.image.plane
    as_bytes.depth = 1
    left: cython.int = area.left // 4 * size
    return part(
        as_bytes, RECT(left, area.top // 4, (area.right + 3) // 4 * size, (area.bottom + 3) // 4)
    )


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _or_whole(area: cython.pointer[RECT], surface: cython.pointer[SurfaceState]) -> RECT:
    return area[0] if area else RECT(0, 0, surface.image.plane.width, surface.image.plane.height)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _check_usable(surface: cython.pointer[SurfaceState]) -> HRESULT:
    """Afterwards its memory is up to date."""
    if not is_engaged(surface):
        return 0
    take_back(surface)
    return unusable(surface)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _check_source(
    self: cython.pointer[SurfaceState], source: cython.pointer[SurfaceState], taken: RECT
) -> HRESULT:
    if is_empty(taken) or not contains(source.reach, taken):
        return c.DDERR_INVALIDRECT
    if source.image.format.id != self.image.format.id and (
        self.image.format.kind == c.KIND_DEPTH or source.image.format.kind == c.KIND_DEPTH
    ):
        return c.DDERR_UNSUPPORTED
    if source.unseen:
        c.surface_used(source)
    return _check_usable(self) or _check_usable(source)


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
    allowed: RECT = RECT(-far, -far, far, far) if self.clipper else self.reach
    if is_empty(area) or not contains(allowed, area):
        return c.DDERR_INVALIDRECT
    if not self.clipper:
        return 0
    if self.clipper.window:
        # Real windows need no care here, since the presenter draws through this one's own DC.
        clip.bounds = common(self.reach, client_area(self.clipper.window))
        _spare_windows(self.clipper.window, clip)
    elif self.clipper.rects:
        clip.rects, clip.count = self.clipper.rects, self.clipper.count
    else:
        return c.DDERR_NOCLIPLIST
    return 0


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _spare_windows(window: HANDLE, clip: cython.pointer[Clip]) -> cython.void:
    """Leave out the windows over this one whose pixels are in the primary surface."""
    region: HANDLE = visible_region(window)
    if region:
        if c.GetRegionData(region, cython.sizeof(_region_data), _region_data):
            clip.rects, clip.count = (
                _region_data + 2,
                cython.cast(
                    cython.pointer[c.RGNDATAHEADER], cython.address(_region_data[0])
                ).nCount,
            )
        c.DeleteObject(region)
