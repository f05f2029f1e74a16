"""This module runs whole blits and fills, and handles clipping, overlap and packed formats.

A Plane points to a rectangle of pixels. Its `bytes_per_pixel` is 0 in a packed format, where pixels
share bytes in cells such as DXT blocks. The functions return false if they run out of memory.
"""

from cython import NULL, bint, cast, declare, inline, int
from cython import address as addr
from cython import pointer as ptr
from cython.cimports import c_api as c
from cython.cimports.c_api import BYTE, DWORD, RECT, ColourKey, Effects, Image, Plane
from cython.cimports.freedirect.pixels.blit import Clip, can_move_plane, move_plane, planes_overlap
from cython.cimports.freedirect.pixels.combine import BlitJob, prepare_job
from cython.cimports.freedirect.pixels.formats.colours import convert_to_rgb
from cython.cimports.freedirect.pixels.formats.packing import align_to_cells, pack, unpack
from cython.cimports.freedirect.pixels.plane import UNPACKED_YUV, no_colour_key, sub_plane
from cython.cimports.freedirect.pixels.rect import intersect_rects, is_empty, offset_rect, same_size
from cython.cimports.freedirect.pixels.rows import copy_plane, fill_plane
from cython.cimports.freedirect.pixels.sampling import draw_piece
from cython.cimports.libc.stdlib import free, malloc


def move_overlapping(dest: ptr[Plane], source: ptr[Plane], key: ColourKey) -> bint:
    dest_rows: Plane = dest[0]
    source_rows: Plane = source[0]
    # Copying the rows in the right order is enough if no row overlaps its own source. The two must
    # also be 64 bytes apart, since `copy_plane` moves that many at once.
    min_distance: int = max(dest_rows.width * dest_rows.bytes_per_pixel, 64)
    if (
        dest_rows.pitch == source_rows.pitch
        and not -min_distance < dest_rows.pixels - source_rows.pixels < min_distance
    ):
        if dest_rows.pixels > source_rows.pixels:
            dest_rows, source_rows = _flip_vertically(dest_rows), _flip_vertically(source_rows)
        copy_plane(addr(dest_rows), addr(source_rows), key)
        return True
    source_rows = _duplicate(source)
    if source_rows.pixels:
        copy_plane(dest, addr(source_rows), key)
        free(source_rows.pixels)
    return source_rows.pixels != NULL


def blit(
    dest: ptr[Image],
    rect: RECT,
    clip: ptr[Clip],
    source: ptr[Image],
    source_rect: RECT,
    effects: ptr[Effects],
) -> bint:
    """Fill `rect` from `source_rect`. If they overlap, act as if the source were copied first."""
    visible: RECT = intersect_rects(rect, clip.bounds)
    if is_empty(visible):
        return True
    if clip.count == 1 and same_size(rect, source_rect) and _has_no_effect_but_a_key(effects):
        drawn: RECT = intersect_rects(visible, clip.rects[0])
        shown: RECT = offset_rect(drawn, source_rect.left - rect.left, source_rect.top - rect.top)
        dest_plane: Plane = sub_plane(dest.plane, drawn)
        key: ColourKey = effects.source_key
        if can_move_plane(dest, source, key):
            source_plane: Plane = sub_plane(source.plane, shown)
            return is_empty(drawn) or move_plane(addr(dest_plane), addr(source_plane), key)
        if not key.mask and not is_empty(drawn) and _try_yuv_pairs(dest, dest_plane, source, shown):
            return True
    unpacked_source: Image = Image(sub_plane(source.plane, source_rect), source.format)
    affected: Plane = sub_plane(dest.plane, visible)
    owns_source: bint = True
    if not source.plane.bytes_per_pixel:
        unpacked_source = unpack(source, source_rect)
    elif dest.plane.bytes_per_pixel and planes_overlap(addr(affected), addr(unpacked_source.plane)):
        unpacked_source.plane = _duplicate(addr(unpacked_source.plane))
    else:
        owns_source = False
    unpacked_dest: Image = dest[0]
    cells: RECT = RECT(0, 0, 0, 0)
    if not dest.plane.bytes_per_pixel:
        cells = align_to_cells(dest, visible)
        unpacked_dest = unpack(dest, cells)

    enough_memory: bint = (
        unpacked_source.plane.pixels != NULL and unpacked_dest.plane.pixels != NULL
    )
    job = declare(BlitJob)
    prepare_job(addr(job), addr(unpacked_dest), addr(unpacked_source), effects)
    rect = offset_rect(rect, -cells.left, -cells.top)
    for index in range(clip.count if enough_memory else 0):
        piece: RECT = offset_rect(
            intersect_rects(visible, clip.rects[index]), -cells.left, -cells.top
        )
        if not is_empty(piece):
            draw_piece(addr(job), rect, piece, addr(unpacked_source.plane))

    if not dest.plane.bytes_per_pixel:
        if enough_memory:
            pack(dest, cells, addr(unpacked_dest))
        free(unpacked_dest.plane.pixels)
    if owns_source:
        free(unpacked_source.plane.pixels)
    return enough_memory


def colour_fill(
    dest: ptr[Image], rect: RECT, clip: ptr[Clip], colour: DWORD, effects: ptr[Effects]
) -> bint:
    """Fill with a colour in the destination's format. For planar YV12, the colour is 0x00YYUUVV."""
    if dest.plane.bytes_per_pixel and effects.rop == c.ROP_COPY and not effects.dest_key.mask:
        for index in range(clip.count):
            piece: RECT = intersect_rects(intersect_rects(rect, clip.bounds), clip.rects[index])
            if not is_empty(piece):
                filled: Plane = sub_plane(dest.plane, piece)
                fill_plane(addr(filled), colour)
        return True
    one_pixel: Image = Image(
        Plane(cast(ptr[BYTE], addr(colour)), 4, 1, 1, dest.plane.bytes_per_pixel), dest.format
    )
    if dest.format.kind == c.KIND_INDEXED:
        one_pixel.plane.bytes_per_pixel = 1
    elif dest.format.kind == c.KIND_YV12:
        one_pixel.plane.bytes_per_pixel = 4
        one_pixel.format.kind = c.KIND_YUV
        one_pixel.format.id = UNPACKED_YUV
    return blit(dest, rect, clip, addr(one_pixel), RECT(0, 0, 1, 1), effects)


@inline
def _has_no_effect_but_a_key(effects: ptr[Effects]) -> bint:
    transforms: bint = effects.mirror_x or effects.mirror_y or effects.angle
    combines: bint = effects.rop != c.ROP_COPY or effects.dest_key.mask or effects.gamma != NULL
    return not transforms and not combines


@inline
def _try_yuv_pairs(
    dest: ptr[Image], dest_plane: Plane, source: ptr[Image], source_rect: RECT
) -> bint:
    """Convert YUY2 or UYVY to RGB without unpacking it, if the rectangle splits no pair."""
    if source.format.kind not in (c.KIND_YUY2, c.KIND_UYVY):
        return False
    pairs: Plane = source.plane
    pairs.bytes_per_pixel = 2
    pairs = sub_plane(pairs, source_rect)
    if (source_rect.left | source_rect.right) & 1 or planes_overlap(addr(dest_plane), addr(pairs)):
        return False
    return convert_to_rgb(addr(dest_plane), addr(dest.format), addr(pairs), addr(source.format))


@inline
def _flip_vertically(plane: Plane) -> Plane:
    plane.pixels += (plane.height - 1) * plane.pitch
    plane.pitch = -plane.pitch
    return plane


def _duplicate(original: ptr[Plane]) -> Plane:
    """Return a copy of a plane. The caller frees its pixels, which are null if out of memory."""
    duplicate: Plane = original[0]
    duplicate.pitch = original.width * original.bytes_per_pixel
    duplicate.pixels = cast(ptr[BYTE], malloc(duplicate.pitch * duplicate.height))
    if duplicate.pixels:
        copy_plane(addr(duplicate), original, no_colour_key())
    return duplicate
