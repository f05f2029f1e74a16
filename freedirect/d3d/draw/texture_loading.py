"""This module copies one texture into another, with its mipmaps, palette and colour key."""

from cython import NULL, bint, cast, inline, int
from cython import address as addr
from cython import pointer as ptr
from cython.cimports import c_api as c
from cython.cimports.c_api import HRESULT, POINT, RECT, SurfaceState
from cython.cimports.freedirect.ddraw.blit.general import blt
from cython.cimports.freedirect.ddraw.palette_entries import palette_set_entries
from cython.cimports.freedirect.pixels.rect import contains, intersect_rects, is_empty, offset_rect


def texture_load(self: ptr[SurfaceState], source: ptr[SurfaceState]) -> HRESULT:
    if not source:
        return c.DDERR_INVALIDPARAMS
    if self == source:
        return 0
    if source.palette and not self.palette and self.image.format.kind == c.KIND_INDEXED:
        return c.DDERR_NOPALETTEATTACHED
    error: HRESULT = copy_mipmap_levels(self, POINT(0, 0), source, source.bounds)
    if not error:
        self.desc.ddsCaps.dwCaps &= ~c.DDSCAPS_ALLOCONLOAD
    return c.D3DERR_TEXTURE_LOAD_FAILED if error == c.DDERR_INVALIDPARAMS else error


def copy_mipmap_levels(
    dest: ptr[SurfaceState], dest_point: POINT, source: ptr[SurfaceState], source_rect: RECT
) -> HRESULT:
    """Copy each mipmap level from the source level of the same size.

    `dest_point` and `source_rect` are in the coordinates of the source's top level.
    """
    dest_rect: RECT = offset_rect(
        source_rect, dest_point.x - source_rect.left, dest_point.y - source_rect.top
    )
    if (
        is_empty(source_rect)
        or not contains(source.bounds, source_rect)
        or not contains(source.bounds, dest_rect)
    ):
        return c.DDERR_INVALIDPARAMS
    level, shift = source, 0
    while level and not _is_same_size(level, dest):
        level, shift = cast(ptr[SurfaceState], level.next_mip_level), shift + 1
    if not level:
        return c.DDERR_INVALIDPARAMS
    if source.palette and dest.palette:
        palette_set_entries(dest.palette, 0, 0, dest.palette.length, source.palette.entries)
    if source.desc.dwFlags & c.DDSD_CKSRCBLT:
        dest.desc.dwFlags |= c.DDSD_CKSRCBLT
        dest.desc.ddckCKSrcBlt = source.desc.ddckCKSrcBlt
    while level and dest and _is_same_size(level, dest):
        error: HRESULT = _copy_level(dest, dest_point, level, source_rect, shift)
        if error:
            return error
        level = cast(ptr[SurfaceState], level.next_mip_level)
        dest = cast(ptr[SurfaceState], dest.next_mip_level)
        shift += 1
    return 0


@inline
def _copy_level(
    dest: ptr[SurfaceState],
    dest_point: POINT,
    source: ptr[SurfaceState],
    source_rect: RECT,
    shift: int,
) -> HRESULT:
    """Copy to a level that is halved `shift` times, with DirectDraw 7's rules for Blt."""
    # In a compressed format, the copy starts on a 4x4 block.
    block_mask: int = ~3 if dest.image.format.kind == c.KIND_COMPRESSED else ~0
    round_up: int = (1 << shift) - 1
    level_rect: RECT = RECT(
        source_rect.left >> shift & block_mask,
        source_rect.top >> shift & block_mask,
        source_rect.right + round_up >> shift,
        source_rect.bottom + round_up >> shift,
    )
    x = (dest_point.x >> shift & block_mask) - level_rect.left
    y = (dest_point.y >> shift & block_mask) - level_rect.top
    level_rect = intersect_rects(
        intersect_rects(level_rect, source.bounds), offset_rect(dest.bounds, -x, -y)
    )
    dest_rect: RECT = offset_rect(level_rect, x, y)
    return (
        0
        if is_empty(dest_rect)
        else blt(dest, addr(dest_rect), source, addr(level_rect), 0, NULL, 7)
    )


@inline
def _is_same_size(first: ptr[SurfaceState], second: ptr[SurfaceState]) -> bint:
    return first.desc.dwWidth == second.desc.dwWidth and first.desc.dwHeight == second.desc.dwHeight
