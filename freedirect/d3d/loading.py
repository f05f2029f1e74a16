"""Copies one texture into another, with its mipmaps, palette and colour key."""

import cython
from cython.cimports import table as c
from cython.cimports.freedirect.ddraw.blitting import blt
from cython.cimports.freedirect.ddraw.entries import palette_set_entries
from cython.cimports.freedirect.pixels.rect import common, contains, is_empty, moved
from cython.cimports.table import HRESULT, POINT, RECT, SurfaceState


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def texture_load(
    self: cython.pointer[SurfaceState], source: cython.pointer[SurfaceState]
) -> HRESULT:
    if not source:
        return c.DDERR_INVALIDPARAMS
    if self == source:
        return 0
    if source.palette and not self.palette and self.image.format.kind == c.KIND_INDEXED:
        return c.DDERR_NOPALETTEATTACHED
    refusal: HRESULT = copy_levels(self, POINT(0, 0), source, source.reach)
    if not refusal:
        self.desc.ddsCaps.dwCaps &= ~c.DDSCAPS_ALLOCONLOAD
    return c.D3DERR_TEXTURE_LOAD_FAILED if refusal == c.DDERR_INVALIDPARAMS else refusal


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def copy_levels(
    target: cython.pointer[SurfaceState],
    place: POINT,
    source: cython.pointer[SurfaceState],
    area: RECT,
) -> HRESULT:
    """Each level comes from the one of its size. The place and area are at the source's top."""
    size: RECT = moved(area, place.x - area.left, place.y - area.top)
    if is_empty(area) or not contains(source.reach, area) or not contains(source.reach, size):
        return c.DDERR_INVALIDPARAMS
    level, shift = source, 0
    while level and not _same_size(level, target):
        level, shift = cython.cast(cython.pointer[SurfaceState], level.smaller), shift + 1
    if not level:
        return c.DDERR_INVALIDPARAMS
    if source.palette and target.palette:
        palette_set_entries(target.palette, 0, 0, target.palette.length, source.palette.entries)
    if source.desc.dwFlags & c.DDSD_CKSRCBLT:
        target.desc.dwFlags |= c.DDSD_CKSRCBLT
        target.desc.ddckCKSrcBlt = source.desc.ddckCKSrcBlt
    while level and target and _same_size(level, target):
        refusal: HRESULT = _copy_level(target, place, level, area, shift)
        if refusal:
            return refusal
        level, target = (
            cython.cast(cython.pointer[SurfaceState], level.smaller),
            cython.cast(cython.pointer[SurfaceState], target.smaller),
        )
        shift += 1
    return 0


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _copy_level(
    target: cython.pointer[SurfaceState],
    place: POINT,
    source: cython.pointer[SurfaceState],
    area: RECT,
    shift: cython.int,
) -> HRESULT:
    whole: cython.int = ~3 if target.image.format.kind == c.KIND_BLOCKS else ~0
    up: cython.int = (1 << shift) - 1
    taken: RECT = RECT(
        area.left >> shift & whole,
        area.top >> shift & whole,
        area.right + up >> shift,
        area.bottom + up >> shift,
    )
    x, y = (place.x >> shift & whole) - taken.left, (place.y >> shift & whole) - taken.top
    taken = common(common(taken, source.reach), moved(target.reach, -x, -y))
    to: RECT = moved(taken, x, y)
    return (
        0
        if is_empty(to)
        else blt(target, cython.address(to), source, cython.address(taken), 0, cython.NULL, 7)
    )


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _same_size(
    one: cython.pointer[SurfaceState], other: cython.pointer[SurfaceState]
) -> cython.bint:
    return one.desc.dwWidth == other.desc.dwWidth and one.desc.dwHeight == other.desc.dwHeight
