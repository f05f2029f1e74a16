"""This module copies one texture into another, with its mipmaps, palette and colour key."""

from cython import NULL, bint, cast, inline, int
from cython import address as addr
from cython import pointer as ptr
from cython.cimports import c_api as c
from cython.cimports.c_api import DWORD, HRESULT, POINT, RECT, SurfaceState
from cython.cimports.freedirect.ddraw.blit.general import blt
from cython.cimports.freedirect.ddraw.palette_entries import palette_set_entries
from cython.cimports.freedirect.ddraw.surface.colour_keys import surface_set_color_key
from cython.cimports.freedirect.ddraw.surface.flip_chain import has_same_size
from cython.cimports.freedirect.pixels.rect import contains, intersect_rects, is_empty, offset_rect


def texture_load(self: ptr[SurfaceState], source: ptr[SurfaceState]) -> HRESULT:
    if not source:
        return c.DDERR_INVALIDPARAMS
    if self == source:
        return 0
    if source.palette and not self.palette and self.image.format.kind == c.KIND_INDEXED:
        return c.DDERR_NOPALETTEATTACHED
    error: HRESULT = _copy_mipmap_levels(self, POINT(0, 0), source, source.bounds)
    if not error:
        self.desc.ddsCaps.dwCaps &= ~c.DDSCAPS_ALLOCONLOAD
    return c.D3DERR_TEXTURE_LOAD_FAILED if error == c.DDERR_INVALIDPARAMS else error


def device_load(
    self: ptr[c.DeviceState],
    dest: ptr[SurfaceState],
    requested_point: ptr[POINT],
    source: ptr[SurfaceState],
    requested_rect: ptr[RECT],
    flags: DWORD,
) -> HRESULT:
    """Copy a texture. `flags` names a cube map's faces, and must be 0 for any other texture."""
    point: POINT = requested_point[0] if requested_point else POINT(0, 0)
    rect: RECT = requested_rect[0] if requested_rect else source.bounds
    if not _can_load(dest, source) or (flags != 0) != (_face_flag(dest) != 0):
        return c.DDERR_INVALIDPARAMS
    face = dest
    while face:
        if _face_flag(face) & flags == _face_flag(face):
            error: HRESULT = _copy_mipmap_levels(face, point, _same_face(source, face), rect)
            if error:
                return error
        face = _next_face(dest, face)
    if not source.desc.dwFlags & c.DDSD_CKSRCBLT:
        surface_set_color_key(dest, c.DDCKEY_SRCBLT, NULL, 1)
    return 0


def _copy_mipmap_levels(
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
    while level and not has_same_size(level, dest):
        level, shift = cast(ptr[SurfaceState], level.next_mip_level), shift + 1
    if not level:
        return c.DDERR_INVALIDPARAMS
    if source.palette and dest.palette:
        palette_set_entries(dest.palette, 0, 0, dest.palette.length, source.palette.entries)
    if source.desc.dwFlags & c.DDSD_CKSRCBLT:
        dest.desc.dwFlags |= c.DDSD_CKSRCBLT
        dest.desc.ddckCKSrcBlt = source.desc.ddckCKSrcBlt
    while level and dest and has_same_size(level, dest):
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


def _can_load(dest: ptr[SurfaceState], source: ptr[SurfaceState]) -> bint:
    face = dest
    while face != NULL and _same_face(source, face) != NULL:
        face = _next_face(dest, face)
    return (
        not face
        and dest.desc.ddsCaps.dwCaps & source.desc.ddsCaps.dwCaps & c.DDSCAPS_TEXTURE != 0
        and not (dest.desc.ddsCaps.dwCaps2 | source.desc.ddsCaps.dwCaps2)
        & c.DDSCAPS2_MIPMAPSUBLEVEL
        and _smallest_level_size(dest) >= _smallest_level_size(source)
    )


def _same_face(texture: ptr[SurfaceState], other_face: ptr[SurfaceState]) -> ptr[SurfaceState]:
    face = texture
    while face != NULL and _face_flag(face) != _face_flag(other_face):
        face = _next_face(texture, face)
    return face


@inline
def _next_face(texture: ptr[SurfaceState], face: ptr[SurfaceState]) -> ptr[SurfaceState]:
    """Only a cube map's root stands for all the faces."""
    return NULL if texture.root else face.next_face


@inline
def _face_flag(face: ptr[SurfaceState]) -> DWORD:
    return face.desc.ddsCaps.dwCaps2 & c.ADAPTER_CUBE_FACE_CAPS


@inline
def _smallest_level_size(texture: ptr[SurfaceState]) -> DWORD:
    """Return the longer side of the texture's smallest mipmap level."""
    level_count: DWORD = max(texture.desc.dwMipMapCount, 1)
    return max(texture.desc.dwWidth, texture.desc.dwHeight) >> level_count - 1
