"""This module writes source pixels to a destination one for one, without stretching.

It applies format conversion, colour keys and the raster operation. A Plane points to a rectangle of
pixels, and an Image adds their format. Negating a 0 or 1 gives a mask of all zeros or all ones.
"""

from cython import NULL, bint, cast, declare, inline, int, void
from cython import address as addr
from cython import pointer as ptr
from cython.cimports import c_api as c
from cython.cimports.c_api import BYTE, DWORD, RECT, ColourKey, Effects, Format, Image, Plane
from cython.cimports.freedirect.pixels.combine import BlitJob
from cython.cimports.freedirect.pixels.formats.colours import (
    build_encoded_table,
    convert_to_rgb,
    decode_row,
    encode_row,
    look_up_plane,
)
from cython.cimports.freedirect.pixels.formats.layouts import ARGB, layout_of
from cython.cimports.freedirect.pixels.formats.widening import narrow_row, widen_row
from cython.cimports.freedirect.pixels.plane import STRIP_WIDTH, sub_plane
from cython.cimports.freedirect.pixels.rows import copy_plane


def prepare_job(
    job: ptr[BlitJob], dest: ptr[Image], source: ptr[Image], effects: ptr[Effects]
) -> void:
    job.dest, job.source, job.effects = dest, source, effects
    # Between indexed formats, indices are copied unchanged, whatever the palettes hold.
    both_indexed: bint = dest.format.kind == source.format.kind == c.KIND_INDEXED
    differs: bint = dest.format.id != source.format.id and not both_indexed
    job.converts = differs or effects.gamma != NULL
    job.is_plain_copy = not (
        job.converts
        or (source.format.index_map and source.format.id != dest.format.id)
        or effects.rop != c.ROP_COPY
        or effects.dest_key.mask
        or effects.source_key.low != effects.source_key.high
    )
    job.is_plain_conversion = job.converts and not (
        effects.rop != c.ROP_COPY or effects.dest_key.mask or effects.source_key.mask
    )
    if job.converts and source.format.kind == c.KIND_INDEXED:
        build_encoded_table(
            job.palette_table, addr(source.format), effects.gamma, addr(dest.format)
        )


def combine(job: ptr[BlitJob], left: int, top: int, source: ptr[Plane]) -> void:
    """Draw `source` at (left, top). A source with a pitch of zero repeats one row."""
    dest: Plane = sub_plane(
        job.dest.plane, RECT(left, top, left + source.width, top + source.height)
    )
    if job.is_plain_copy:
        copy_plane(addr(dest), source, job.effects.source_key)
        return
    if job.is_plain_conversion and _convert_directly(job, addr(dest), source):
        return
    for y in range(source.height):
        x: int = 0
        while x < source.width:
            source_pixels: ptr[BYTE] = source.pixels + y * source.pitch + x * source.bytes_per_pixel
            _combine_strip(
                job, left + x, top + y, source_pixels, min(source.width - x, STRIP_WIDTH)
            )
            x += STRIP_WIDTH


@inline
def _convert_directly(job: ptr[BlitJob], dest: ptr[Plane], source: ptr[Plane]) -> bint:
    """Convert in one pass, with no buffer. Return false if the formats or gamma rule that out."""
    if job.source.format.kind == c.KIND_INDEXED:
        look_up_plane(dest, source, job.palette_table)
        return True
    if job.effects.gamma:
        return False
    return convert_to_rgb(dest, addr(job.dest.format), source, addr(job.source.format))


def _combine_strip(
    job: ptr[BlitJob], left: int, top: int, source_pixels: ptr[BYTE], count: int
) -> void:
    """Draw part of a row. Each step is a plain loop over 32-bit values, which is vectorized."""
    source_row = declare(DWORD[STRIP_WIDTH])
    dest_row = declare(DWORD[STRIP_WIDTH])
    keep_mask = declare(DWORD[STRIP_WIDTH])  # all ones where the destination stays unchanged
    effects: ptr[Effects] = job.effects
    source_format: ptr[Format] = addr(job.source.format)
    dest_format: ptr[Format] = addr(job.dest.format)
    dest_plane: Plane = sub_plane(job.dest.plane, RECT(left, top, left, top))
    keyed: bint = effects.source_key.mask or effects.dest_key.mask
    if job.is_plain_conversion and layout_of(dest_format) == ARGB:
        decode_row(
            cast(ptr[DWORD], dest_plane.pixels),
            source_pixels,
            count,
            source_format,
            job.palette_table,
            effects.gamma,
        )
        return

    for x in range(count if keyed else 0):
        keep_mask[x] = 0
    if effects.source_key.mask or not job.converts:
        widen_row(source_row, source_pixels, count, job.source.plane.bytes_per_pixel)
    if effects.source_key.mask:
        _mark_key_matches(keep_mask, source_row, count, effects.source_key, source_format, 0)
    if effects.dest_key.mask:
        tested: ptr[Image] = effects.dest_key_image if effects.dest_key_image else job.dest
        tested_plane: Plane = sub_plane(tested.plane, RECT(left, top, left, top))
        widen_row(dest_row, tested_plane.pixels, count, tested_plane.bytes_per_pixel)
        _mark_key_matches(keep_mask, dest_row, count, effects.dest_key, addr(tested.format), ~0)

    if job.converts:
        decode_row(
            source_row, source_pixels, count, source_format, job.palette_table, effects.gamma
        )
        if source_format.kind != c.KIND_INDEXED:
            encode_row(source_row, count, dest_format)
    elif source_format.index_map and source_format.id != dest_format.id:
        for x in range(count):
            source_row[x] = source_format.index_map[source_row[x]]
    if keyed or effects.rop != c.ROP_COPY:
        widen_row(dest_row, dest_plane.pixels, count, dest_plane.bytes_per_pixel)
    if effects.rop != c.ROP_COPY:
        _apply_rop(source_row, dest_row, count, effects.rop)
    for x in range(count if keyed else 0):
        source_row[x] = source_row[x] & ~keep_mask[x] | dest_row[x] & keep_mask[x]
    narrow_row(dest_plane.pixels, source_row, count, dest_plane.bytes_per_pixel)


def _mark_key_matches(
    keep_mask: ptr[DWORD],
    pixels: ptr[DWORD],
    count: int,
    key: ColourKey,
    format: ptr[Format],
    invert: DWORD,
) -> void:
    """Mark the pixels that match the key or, if `invert` is all ones, those that do not."""
    if key.low == key.high:
        for x in range(count):
            keep_mask[x] |= -cast(DWORD, (pixels[x] ^ key.low) & key.mask == 0) ^ invert
        return
    # A range is tested in each channel. A format without channels is tested as a single value.
    red: DWORD = format.red if format.red else key.mask
    green: DWORD = format.green
    blue: DWORD = format.blue
    for x in range(count):
        pixel: DWORD = pixels[x]
        inside: DWORD = (
            _is_in_range(pixel, key, red)
            & _is_in_range(pixel, key, green)
            & _is_in_range(pixel, key, blue)
        )
        keep_mask[x] |= -inside ^ invert


@inline
def _is_in_range(pixel: DWORD, key: ColourKey, channel: DWORD) -> DWORD:
    return (key.low & channel <= pixel & channel) & (pixel & channel <= key.high & channel)


def _apply_rop(source: ptr[DWORD], dest: ptr[DWORD], count: int, rop: int) -> void:
    """Combine into `source`. `rop` is a truth table: its bit `2 * source + dest` is the result."""
    neither: DWORD = -(rop & 1)
    dest_only: DWORD = -(rop >> 1 & 1)
    source_only: DWORD = -(rop >> 2 & 1)
    both: DWORD = -(rop >> 3 & 1)
    for x in range(count):
        if_source: DWORD = dest[x] & both | ~dest[x] & source_only
        otherwise: DWORD = dest[x] & dest_only | ~dest[x] & neither
        source[x] = source[x] & if_source | ~source[x] & otherwise
