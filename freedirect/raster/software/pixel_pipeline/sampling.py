"""This module samples a texture for a batch. All steps but the texel fetches are vectorised.

A batch is an array of fragments. A sample run is a range of them with one mipmap level and filter.
"""

import cython
from cython import address as addr
from cython import bint, cast, declare, inline, int, void
from cython import pointer as ptr
from cython.cimports import c_api as c
from cython.cimports.c_api import DWORD, WORD, Plane, Stage
from cython.cimports.freedirect.pixels.plane import as_words
from cython.cimports.freedirect.pixels.vectors import Lanes16
from cython.cimports.freedirect.raster.software.lanes import load_words, store_words
from cython.cimports.freedirect.raster.software.pixel_pipeline.addressing import address_texels
from cython.cimports.freedirect.raster.software.structs import (
    BLOCK_SIZE,
    ONE_REPEAT,
    SampleRun,
    Scratch,
    round_up,
)

# Texels are fetched this many fragments before they are blended, so that their stores have landed.
FETCH_LEAD = declare(cython.const[int], 8)


def read_texture(scratch: ptr[Scratch], stage: int) -> ptr[DWORD]:
    stage_state = addr(scratch.plan.state.stages[stage])
    texture_input = addr(scratch.batch.texture_inputs[stage])
    count: int = scratch.batch.sample_run_counts[stage]
    if not count:
        texture_input.sample_runs[0] = SampleRun(
            scratch.batch.count, stage_state.base_level, stage_state.mag_linear, False
        )
    first: int = 0
    for index in range(max(count, 1)):
        sample_run = addr(texture_input.sample_runs[index])
        dest = addr(scratch.texels[0][first])
        if sample_run.between_levels:
            _read_level(scratch, stage, sample_run, first, 0, scratch.texels[1])
            _read_level(scratch, stage, sample_run, first, 1, scratch.texels[2])
            _blend_levels(
                scratch,
                dest,
                addr(texture_input.next_level_fractions[first]),
                sample_run.end - first,
            )
        else:
            _read_level(scratch, stage, sample_run, first, 0, dest)
        first = sample_run.end
    return scratch.texels[0]


def _read_level(
    scratch: ptr[Scratch],
    stage: int,
    sample_run: ptr[SampleRun],
    first: int,
    level_offset: int,
    dest: ptr[DWORD],
) -> void:
    stage_state = addr(scratch.plan.state.stages[stage])
    texture_input = addr(scratch.batch.texture_inputs[stage])
    level = addr(stage_state.texture.levels[sample_run.level + level_offset])
    u, v = (addr(texture_input.coordinates[0][first]), addr(texture_input.coordinates[1][first]))
    count, bilinear = sample_run.end - first, sample_run.bilinear
    u_offsets, v_offsets = (addr(scratch.texel_offsets[0]), addr(scratch.texel_offsets[1]))
    address_texels(u_offsets, u, count, stage_state.address_u, bilinear, level.width, 1)
    address_texels(v_offsets, v, count, stage_state.address_v, bilinear, level.height, level.width)
    texels = cast(ptr[DWORD], level.pixels)
    if bilinear:
        _sample_bilinear(scratch, texels, dest, count)
    else:
        for x in range(count):
            dest[x] = texels[v_offsets.low[x] + u_offsets.low[x]]
    if c.D3DTADDRESS_BORDER in (stage_state.address_u, stage_state.address_v):
        _add_border(stage_state, level, bilinear, u, v, dest, count)


@inline
def _sample_bilinear(
    scratch: ptr[Scratch], texels: ptr[DWORD], dest: ptr[DWORD], count: int
) -> void:
    """Fetch ahead of the blending, so that the processor's scalar and vector units both work."""
    for x in range(0, count + FETCH_LEAD, 4):
        if x < count:
            for lane in range(4):
                _fetch_corners(scratch, texels, x + lane)
        if x >= FETCH_LEAD:
            store_words(dest + x - FETCH_LEAD, _blend_corners(scratch, x - FETCH_LEAD))


@inline
def _fetch_corners(scratch: ptr[Scratch], texels: ptr[DWORD], x: int) -> void:
    columns, rows = addr(scratch.texel_offsets[0]), addr(scratch.texel_offsets[1])
    left, right = columns.low[x], columns.high[x]
    row = texels + rows.low[x]
    scratch.corner_texels[0][x] = row[left]
    scratch.corner_texels[1][x] = row[right]
    row = texels + rows.high[x]
    scratch.corner_texels[2][x] = row[left]
    scratch.corner_texels[3][x] = row[right]


@inline
def _blend_corners(scratch: ptr[Scratch], x: int) -> Lanes16:
    """Filter four fragments. Each word holds two channels, which are blended in turn."""
    across: Lanes16 = load_words(addr(scratch.texel_offsets[0].fractions[x]))
    down: Lanes16 = load_words(addr(scratch.texel_offsets[1].fractions[x]))
    upper_left: Lanes16 = load_words(addr(scratch.corner_texels[0][x]))
    upper_right: Lanes16 = load_words(addr(scratch.corner_texels[1][x]))
    lower_left: Lanes16 = load_words(addr(scratch.corner_texels[2][x]))
    lower_right: Lanes16 = load_words(addr(scratch.corner_texels[3][x]))
    low: Lanes16 = _blend_rows(
        _lerp_low_bytes(upper_left, upper_right, across),
        _lerp_low_bytes(lower_left, lower_right, across),
        down,
    )
    high: Lanes16 = _blend_rows(
        _lerp_high_bytes(upper_left, upper_right, across),
        _lerp_high_bytes(lower_left, lower_right, across),
        down,
    )
    return low >> 8 | high & 0xFF00


@inline
def _lerp_low_bytes(a: Lanes16, b: Lanes16, fraction: Lanes16) -> Lanes16:
    return (a << 8) + ((b & 255) - (a & 255)) * fraction


@inline
def _lerp_high_bytes(a: Lanes16, b: Lanes16, fraction: Lanes16) -> Lanes16:
    return (a & 0xFF00) + ((b >> 8) - (a >> 8)) * fraction


@inline
def _blend_rows(upper: Lanes16, lower: Lanes16, fraction: Lanes16) -> Lanes16:
    """Interpolate between values in 256ths. The rows are rounded down, and so the result up."""
    return (upper | 255) + ((lower >> 8) - (upper >> 8)) * fraction


@inline
def _lerp(a: WORD, b: WORD, fraction: WORD, bias: WORD) -> WORD:
    """Interpolate between two bytes. The fraction and the rounding bias are in 256ths."""
    return cast(WORD, (a << 8) + (b - a) * fraction + bias) >> 8


@inline
def _lerp_byte_pairs(a: WORD, b: WORD, fraction: WORD) -> WORD:
    low: WORD = _lerp(a & 255, b & 255, fraction, 128)
    return low | _lerp(a >> 8, b >> 8, fraction, 128) << 8


@inline
def _blend_levels(
    scratch: ptr[Scratch], dest: ptr[DWORD], fractions: ptr[DWORD], count: int
) -> void:
    larger, smaller = as_words(scratch.texels[1]), as_words(scratch.texels[2])
    for x in range(2 * round_up(count, BLOCK_SIZE)):
        as_words(dest)[x] = _lerp_byte_pairs(larger[x], smaller[x], as_words(fractions)[x])


def _add_border(
    stage_state: ptr[Stage],
    level: ptr[Plane],
    bilinear: bint,
    u: ptr[DWORD],
    v: ptr[DWORD],
    texels: ptr[DWORD],
    count: int,
) -> void:
    """Blend the border colour into texels that were sampled with clamping."""
    for x in range(count):
        fraction: int = _texture_coverage(u[x], stage_state.address_u, bilinear, level.width)
        fraction = (
            fraction * _texture_coverage(v[x], stage_state.address_v, bilinear, level.height) >> 8
        )
        if fraction < 256:
            low: DWORD = _lerp_byte_pairs(stage_state.border, texels[x], fraction)
            texels[x] = (
                low | _lerp_byte_pairs(stage_state.border >> 16, texels[x] >> 16, fraction) << 16
            )


@inline
def _texture_coverage(coordinate: int, mode: int, bilinear: bint, size: int) -> int:
    """Return how much of a sample comes from the texture and not the border, in 256ths."""
    if mode != c.D3DTADDRESS_BORDER:
        return 256
    if not bilinear:
        return 256 if 0 <= coordinate < ONE_REPEAT else 0
    from_edge: int = max(min(coordinate, ONE_REPEAT - coordinate), -(ONE_REPEAT >> 1))
    return min(max(((from_edge >> 5) * size >> 11) + 128, 0), 256)
