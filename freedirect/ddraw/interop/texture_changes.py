"""This module finds the texels of a mipmap level that have changed since the level was decoded.

Calls such as Unlock and Blt report a dirty rectangle. But a game may also keep the pointer from
Lock (`pointer_exposed`), and write later. Such a level has a shadow copy of its bytes, with which
it is compared when it is polled.
"""

import cython
from cython import NULL, bint, declare, inline, int, void
from cython import address as addr
from cython import pointer as ptr
from cython.cimports import c_api as c
from cython.cimports.c_api import BYTE, DWORD, RECT, DecodedLevel, Plane, SurfaceState, adapter
from cython.cimports.freedirect.ddraw.interop.texture_changes import all_texels, needs_shadow
from cython.cimports.freedirect.ddraw.layout import row_count, row_size
from cython.cimports.freedirect.desktop.present.comparison import planes_differ
from cython.cimports.freedirect.pixels.formats.packing import align_to_cells
from cython.cimports.freedirect.pixels.images import copy_bytes, find_changed_rect
from cython.cimports.freedirect.pixels.plane import sub_plane
from cython.cimports.freedirect.pixels.rect import (
    contains,
    intersect_rects,
    is_empty,
    offset_rect,
    union_rects,
)

BAND_ROWS = declare(cython.const[int], 16)  # equal rows are skipped in bands of this height
# Most games never write through an old pointer. Until one is seen to, a level that has been quiet
# for this many polls is only sampled: each poll compares one row of each band, and the next poll
# the next row.
QUIET_POLLS = declare(cython.const[int], 32)


def shadow_size(surface: ptr[SurfaceState]) -> int:
    """Return the number of bytes in the surface's shadow copy, or 0 if it needs none."""
    if not needs_shadow(surface):
        return 0
    source: Plane = _bytes_of(surface)
    return source.width * source.height


def start_tracking(level: ptr[DecodedLevel], surface: ptr[SurfaceState], memory: ptr[BYTE]) -> void:
    """Prepare a level that is yet to be decoded. `memory` has room for its shadow copy."""
    level.creation_order, level.change_count = surface.creation_order, surface.change_count
    level.pitch, level.poll_count = surface.image.plane.pitch, 0
    level.stale_rect, level.shadow.pixels = all_texels(surface), NULL
    surface.dirty.is_tracked = surface.dirty.was_read = True
    if needs_shadow(surface):
        source: Plane = _bytes_of(surface)
        level.shadow = Plane(memory, source.width, source.width, source.height, 1)
        copy_bytes(level.shadow, source)


def find_stale_texels(
    level: ptr[DecodedLevel], surface: ptr[SurfaceState], must_poll: bint
) -> void:
    """Add the changed texels to the level's `stale_rect`. Only a poll finds unreported changes."""
    changed: RECT = RECT(0, 0, 0, 0)
    if level.change_count != surface.change_count:
        if _dirty_rect_covers(surface, level.change_count):
            changed = _with_whole_cells(surface, surface.dirty.rect)
        else:
            changed = level.stale_rect = all_texels(surface)
        surface.dirty.was_read, level.poll_count = True, 0
    if level.shadow.pixels != NULL and must_poll and _may_have_changed(level, surface):
        changed = _update_shadow(level, surface, all_texels(surface))
        adapter.expects_late_writes |= not is_empty(changed) and level.poll_count > 1
    elif level.shadow.pixels:
        changed = _update_shadow(level, surface, changed)
    level.stale_rect = union_rects(level.stale_rect, changed)
    level.change_count = surface.change_count


@inline
def _dirty_rect_covers(surface: ptr[SurfaceState], change_count: DWORD) -> bint:
    """Return whether the dirty rectangle holds every change since the surface had this count."""
    dirty = addr(surface.dirty)
    return (
        dirty.last_count == surface.change_count
        and change_count - dirty.first_count <= dirty.last_count - dirty.first_count
        and contains(all_texels(surface), dirty.rect)
    )


def _may_have_changed(level: ptr[DecodedLevel], surface: ptr[SurfaceState]) -> bint:
    """Count a poll, and return whether the whole level must be compared."""
    level.poll_count += 1
    if level.poll_count <= QUIET_POLLS or adapter.expects_late_writes:
        return True
    row: int = level.poll_count % BAND_ROWS
    return planes_differ(_sample(level.shadow, row), _sample(_bytes_of(surface), row))


@inline
def _sample(plane: Plane, first_row: int) -> Plane:
    first_row %= plane.height
    height: int = (plane.height - first_row + BAND_ROWS - 1) // BAND_ROWS
    start: ptr[BYTE] = plane.pixels + first_row * plane.pitch
    return Plane(start, BAND_ROWS * plane.pitch, plane.width, height, 1)


def _update_shadow(level: ptr[DecodedLevel], surface: ptr[SurfaceState], texels: RECT) -> RECT:
    """Bring the shadow copy of these texels' rows up to date, and return what differed."""
    source: Plane = _bytes_of(surface)
    rows: RECT = _rows_of_texels(surface, source, texels)
    changed: RECT = RECT(0, 0, 0, 0)
    while not is_empty(rows):
        band: RECT = RECT(0, rows.top, rows.right, min(rows.top + BAND_ROWS, rows.bottom))
        old, new = sub_plane(level.shadow, band), sub_plane(source, band)
        if planes_differ(old, new):
            changed = union_rects(changed, offset_rect(find_changed_rect(old, new), 0, band.top))
        rows.top = band.bottom
    if is_empty(changed):
        return changed
    copy_bytes(sub_plane(level.shadow, changed), sub_plane(source, changed))
    return _texels_of_bytes(surface, changed)


def _bytes_of(surface: ptr[SurfaceState]) -> Plane:
    """Return the surface's pixels as a plane of bytes, in which a row of DXT blocks is one row."""
    plane, format = surface.image.plane, addr(adapter.formats[surface.image.format.id])
    width: int = plane.pitch if _is_planar(surface) else row_size(format, plane.width)
    return Plane(plane.pixels, plane.pitch, width, row_count(format, plane.height), 1)


@inline
def _rows_of_texels(surface: ptr[SurfaceState], source: Plane, texels: RECT) -> RECT:
    if is_empty(texels):
        return texels
    if _is_planar(surface):
        return RECT(0, 0, source.width, source.height)  # the chroma is in further rows
    side: int = _block_side(surface)
    return RECT(0, texels.top // side, source.width, (texels.bottom + side - 1) // side)


@inline
def _texels_of_bytes(surface: ptr[SurfaceState], rect: RECT) -> RECT:
    side: int = _block_side(surface)
    block_bits: int = side * side * surface.image.format.bits
    left: int = 8 * rect.left // block_bits
    right: int = (8 * rect.right + block_bits - 1) // block_bits
    return _with_whole_cells(
        surface, RECT(left * side, rect.top * side, right * side, rect.bottom * side)
    )


@inline
def _with_whole_cells(surface: ptr[SurfaceState], texels: RECT) -> RECT:
    """Grow a rectangle over the texels that share bytes with it: DXT blocks, or else all."""
    if surface.image.plane.bytes_per_pixel:
        return texels
    if surface.image.format.kind != c.KIND_COMPRESSED:
        return all_texels(surface)
    return intersect_rects(align_to_cells(addr(surface.image), texels), all_texels(surface))


@inline
def _block_side(surface: ptr[SurfaceState]) -> int:
    return 4 if surface.image.format.kind == c.KIND_COMPRESSED else 1


@inline
def _is_planar(surface: ptr[SurfaceState]) -> bint:
    return surface.image.format.kind == c.KIND_YV12
