"""This module does the depth and stencil tests, which give a bit for each pixel of a span.

A span, which is part of a row, is tested in chunks, and a chunk in SIMD blocks. Early tests come
before shading, and late tests after it. The ramp holds each lane's depth offset in a block.
"""

import cython
from cython import NULL, bint, cast, declare, inline, int, short, sizeof, void
from cython import address as addr
from cython import pointer as ptr
from cython.cimports import c_api as c
from cython.cimports.c_api import BYTE, DWORD, WORD
from cython.cimports.freedirect.raster.software.intrinsics import trailing_zeros
from cython.cimports.freedirect.raster.software.maths import comparison_mask
from cython.cimports.freedirect.raster.software.scan_conversion.depth_stencil import (
    DepthPixel,
    DepthTest,
)
from cython.cimports.freedirect.raster.software.scan_conversion.depths import set_ramp
from cython.cimports.freedirect.raster.software.scan_conversion.stencil import (
    stencil_after,
    stencil_passes,
)
from cython.cimports.freedirect.raster.software.structs import (
    BLOCK_SIZE,
    MAX_VISIBLE_SPANS,
    DepthRamp,
    Scratch,
    Span,
    pixel_at,
    round_up,
)
from cython.cimports.libc.stdint import uint16_t, uint32_t
from cython.cimports.libc.string import memcpy

CHUNK_SIZE = declare(cython.const[int], 32)

# Read from index `BLOCK_SIZE - count`, this array masks the first `count` pixels of a block.
_leading_lanes = declare(short[16], [-1] * 8 + [0] * 8)
_lane_bits = declare(WORD[8], [1, 2, 4, 8, 16, 32, 64, 128])


def find_visible(scratch: ptr[Scratch], first_row: int) -> int:
    """Test rows for as long as there is room for their visible spans. Return the next row."""
    test = scratch.plan.state.depth_test
    is_16_bit: bint = scratch.target.depth.bytes_per_pixel == 2
    if scratch.plan.uses_stencil:
        return _find_visible(scratch, first_row, test, True, 4)
    if test == c.D3DCMP_LESSEQUAL and is_16_bit:
        return _find_visible(scratch, first_row, c.D3DCMP_LESSEQUAL, False, 2)
    if test == c.D3DCMP_LESSEQUAL:
        return _find_visible(scratch, first_row, c.D3DCMP_LESSEQUAL, False, 4)
    if is_16_bit:
        return _find_visible(scratch, first_row, test, False, 2)
    return _find_visible(scratch, first_row, test, False, 4)


def test_batch(scratch: ptr[Scratch]) -> void:
    """Run the late tests on the fragments that were not discarded, and discard those that fail."""
    depth_test: DepthTest = _make_depth_test(scratch, scratch.plan.state.depth_test, True)
    keep_mask: ptr[short] = scratch.batch.keep_mask
    ramp = scratch.ramp  # restored below, since a triangle may be half drawn
    for index in range(scratch.batch.span_count):
        span = addr(scratch.batch.spans[index])
        set_ramp(scratch, span.z_step)
        first: int = 0
        while first < span.count:
            if scratch.plan.uses_stencil:
                passed: DWORD = _test_chunk(
                    scratch, addr(depth_test), span, first, keep_mask + first, True, 4
                )
                for x in range(min(span.count - first, CHUNK_SIZE)):
                    keep_mask[first + x] = -cast(int, passed >> x & 1)
            # Without stencil, the fragments passed the early test, and only need their depths
            # written.
            elif scratch.target.depth.bytes_per_pixel == 2:
                _test_chunk(scratch, addr(depth_test), span, first, keep_mask + first, False, 2)
            else:
                _test_chunk(scratch, addr(depth_test), span, first, keep_mask + first, False, 4)
            first += CHUNK_SIZE
        keep_mask += span.count
    scratch.ramp = ramp


@inline
def _make_depth_test(scratch: ptr[Scratch], test: int, late: bint) -> DepthTest:
    state, target = addr(scratch.plan.state), scratch.target
    is_last_test: bint = late or not scratch.plan.tests_late
    write_mask: DWORD = target.depth_mask if is_last_test and state.depth_write else 0
    return DepthTest(
        test, target.depth_spare_bits, target.depth_mask, write_mask, late, state.stencil
    )


@inline
def _find_visible(
    scratch: ptr[Scratch], row: int, test: int, uses_stencil: bint, pixel_size: int
) -> int:
    depth_test: DepthTest = _make_depth_test(scratch, test, False)
    visible_count: int = 0
    while (
        row < scratch.row_count
        and visible_count + (scratch.rows[row].count >> 1) < MAX_VISIBLE_SPANS
    ):
        span = addr(scratch.rows[row])
        row += 1
        first: int = 0
        last_end: int = -1
        while first < span.count:
            passed: DWORD = _test_chunk(
                scratch, addr(depth_test), span, first, NULL, uses_stencil, pixel_size
            )
            while passed:
                # Adding its lowest bit clears the lowest run of ones, and sets the bit after it.
                carried: DWORD = passed + (passed & (~passed + 1))
                start: int = first + trailing_zeros(passed)
                end: int = first + (trailing_zeros(carried) if carried else CHUNK_SIZE)
                if start == last_end:
                    scratch.visible[visible_count - 1].count += end - start
                else:
                    z: DWORD = span.z + start * span.z_step
                    scratch.visible[visible_count] = Span(
                        span.x + start, span.y, end - start, z, span.z_step
                    )
                    visible_count += 1
                passed &= carried
                last_end = end
            first += CHUNK_SIZE
    scratch.visible_count = visible_count
    return row


@inline
def _test_chunk(
    scratch: ptr[Scratch],
    depth_test: ptr[DepthTest],
    span: ptr[Span],
    first: int,
    keep_mask: ptr[short],
    uses_stencil: bint,
    pixel_size: int,
) -> DWORD:
    """Test up to CHUNK_SIZE pixels, and return a bit for each that passes.

    Whole blocks are stored, so the pixels at the end of a row are tested in a copy.
    """
    plane = addr(scratch.target.depth)
    count: int = min(span.count - first, CHUNK_SIZE)
    in_target: ptr[BYTE] = pixel_at(plane, span.x + first, span.y)
    fits_in_row: bint = span.x + first + round_up(count, BLOCK_SIZE) <= plane.width
    pixels: ptr[BYTE] = in_target if fits_in_row else cast(ptr[BYTE], scratch.copied_depths)
    if not fits_in_row:
        memcpy(pixels, in_target, count * pixel_size)
    passed: DWORD = 0
    x: int = 0
    while x < count:
        z: DWORD = span.z + (first + x) * span.z_step
        in_span = addr(_leading_lanes[BLOCK_SIZE - min(count - x, BLOCK_SIZE)])
        not_discarded = keep_mask + x if depth_test.late else in_span
        if pixel_size == 2:
            passed |= (
                _test_block(
                    scratch,
                    depth_test,
                    cast(ptr[uint16_t], pixels) + x,
                    z,
                    in_span,
                    not_discarded,
                    uses_stencil,
                )
                << x
            )
        else:
            passed |= (
                _test_block(
                    scratch,
                    depth_test,
                    cast(ptr[uint32_t], pixels) + x,
                    z,
                    in_span,
                    not_discarded,
                    uses_stencil,
                )
                << x
            )
        x += BLOCK_SIZE
    if not fits_in_row:
        memcpy(in_target, pixels, count * pixel_size)
    return passed


@inline
def _test_block(
    scratch: ptr[Scratch],
    depth_test: ptr[DepthTest],
    pixels: ptr[DepthPixel],
    z: DWORD,
    in_span: ptr[short],
    not_discarded: ptr[short],
    uses_stencil: bint,
) -> DWORD:
    is_16_bit: bint = sizeof(pixels[0]) == 2
    updated: DepthPixel[BLOCK_SIZE] = [0, 0, 0, 0, 0, 0, 0, 0]
    write_mask: DepthPixel = depth_test.write_mask
    bits: DepthPixel = 0
    for lane in range(BLOCK_SIZE):
        stored: DepthPixel = pixels[lane]
        new: DepthPixel = (
            _high_half(z, addr(scratch.ramp), lane)
            if is_16_bit
            else (z + scratch.ramp.full[lane]) >> depth_test.spare_bits
        )
        old: DepthPixel = stored if is_16_bit else stored & depth_test.mask
        active: DepthPixel = in_span[lane] & not_discarded[lane]
        passing: DepthPixel = comparison_mask(depth_test.test, new < old, new > old)
        if uses_stencil:
            value: int = stored >> 24
            stencil_passed: int = stencil_passes(addr(depth_test.stencil), value)
            changed: int = stencil_after(addr(depth_test.stencil), value, stencil_passed, passing)
            stored ^= ((value ^ changed) & depth_test.stencil.write_mask & active) << 24
            passing &= stencil_passed
        passing &= active
        updated[lane] = stored ^ (old ^ new) & passing & write_mask
        bits |= passing & _lane_bits[lane]
    memcpy(pixels, updated, sizeof(updated))
    return bits


@inline
def _high_half(z: DWORD, ramp: ptr[DepthRamp], lane: int) -> WORD:
    """Return the top 16 bits of `z` plus a lane's ramp value, using only 16-bit arithmetic."""
    low: WORD = cast(WORD, z) + ramp.low[lane]
    return cast(WORD, z >> 16) + ramp.high[lane] + (low < ramp.low[lane])
