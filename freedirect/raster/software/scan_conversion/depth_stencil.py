"""This module does the depth and stencil tests, which give a bit for each pixel of a span.

A span, which is part of a row, is tested in SIMD blocks. Early tests come before shading, and late
tests after it.
"""

from cython import NULL, bint, cast, declare, inline, int, short, void
from cython import address as addr
from cython import pointer as ptr
from cython.cimports import c_api as c
from cython.cimports.c_api import BYTE, DWORD
from cython.cimports.freedirect.pixels.vectors import (
    Lanes16,
    Vector,
    high_words,
    splat,
    splat16,
    zip_high,
    zip_low,
)
from cython.cimports.freedirect.raster.software.intrinsics import trailing_zeros
from cython.cimports.freedirect.raster.software.lanes import (
    choose,
    compare_dwords,
    compare_words,
    dword_ramp,
    load_dwords,
    load_words,
    mask_bits,
    store_dwords,
    store_words,
)
from cython.cimports.freedirect.raster.software.scan_conversion.depth_stencil import DepthTest
from cython.cimports.freedirect.raster.software.scan_conversion.stencil import (
    stencil_after,
    stencil_passes,
)
from cython.cimports.freedirect.raster.software.structs import (
    BLOCK_SIZE,
    MAX_VISIBLE_SPANS,
    Scratch,
    Span,
)
from cython.cimports.libc.string import memcpy

# Read from index `BLOCK_SIZE - count`, these arrays mask the first `count` pixels of a block.
_leading_words = declare(short[16], [-1] * 8 + [0] * 8)
_leading_dwords = declare(int[16], [-1] * 8 + [0] * 8)


def test_rows(scratch: ptr[Scratch]) -> void:
    """Run the early tests on the triangle's rows, and leave the results in `scratch.passed`.

    No branch here depends on a depth, so the processor can wait for several rows' memory at once.
    """
    test = scratch.plan.state.depth_test
    is_16_bit: bint = scratch.target.depth.bytes_per_pixel == 2
    if scratch.plan.uses_stencil:
        _test_rows(scratch, test, True, 4)
    elif test == c.D3DCMP_LESSEQUAL and is_16_bit:
        _test_rows(scratch, c.D3DCMP_LESSEQUAL, False, 2)
    elif test == c.D3DCMP_LESSEQUAL:
        _test_rows(scratch, c.D3DCMP_LESSEQUAL, False, 4)
    elif is_16_bit:
        _test_rows(scratch, test, False, 2)
    else:
        _test_rows(scratch, test, False, 4)


def find_visible(scratch: ptr[Scratch], row: int) -> int:
    """List the parts of the tested rows that passed, while there is room. Return the next row."""
    visible: ptr[Span] = scratch.visible
    row_count: int = scratch.row_count
    count: int = 0
    while row < row_count and count + (scratch.rows[row].count >> 1) < MAX_VISIBLE_SPANS:
        span: Span = scratch.rows[row]
        first: int = 0
        last_end: int = -1
        while first < span.count:
            passed: DWORD = scratch.passed[row][first >> 5]
            while passed:
                # Adding its lowest bit clears the lowest run of ones, and sets the bit after it.
                carried: DWORD = passed + (passed & (~passed + 1))
                start: int = first + trailing_zeros(passed)
                end: int = first + (trailing_zeros(carried) if carried else 32)
                if start == last_end:
                    visible[count - 1].count += end - start
                else:
                    z: DWORD = span.z + start * span.z_step
                    visible[count] = Span(span.x + start, span.y, end - start, z, span.z_step)
                    count += 1
                passed &= carried
                last_end = end
            first += 32
        row += 1
    scratch.visible_count = count
    return row


def test_batch(scratch: ptr[Scratch]) -> void:
    """Run the late tests on the fragments that were not discarded, and discard those that fail."""
    if scratch.plan.uses_stencil:
        _test_batch(scratch, scratch.plan.state.depth_test, True, 4)
    # Without stencil, the fragments passed the early test, and only need their depths written.
    elif scratch.target.depth.bytes_per_pixel == 2:
        _test_batch(scratch, c.D3DCMP_ALWAYS, False, 2)
    else:
        _test_batch(scratch, c.D3DCMP_ALWAYS, False, 4)


@inline
def _test_rows(scratch: ptr[Scratch], test: int, uses_stencil: bint, pixel_size: int) -> void:
    depth_test: DepthTest = _make_depth_test(scratch, test, False, uses_stencil, pixel_size)
    ramp: Vector = dword_ramp(scratch.rows[0].z_step)
    for row in range(scratch.row_count):
        _test_span(addr(depth_test), scratch.rows[row], ramp, scratch.passed[row], NULL)


@inline
def _test_batch(scratch: ptr[Scratch], test: int, uses_stencil: bint, pixel_size: int) -> void:
    depth_test: DepthTest = _make_depth_test(scratch, test, True, uses_stencil, pixel_size)
    keep_mask: ptr[short] = scratch.batch.keep_mask
    for index in range(scratch.batch.span_count):
        span: Span = scratch.batch.spans[index]
        _test_span(addr(depth_test), span, dword_ramp(span.z_step), NULL, keep_mask)
        keep_mask += span.count


@inline
def _make_depth_test(
    scratch: ptr[Scratch], test: int, late: bint, uses_stencil: bint, pixel_size: int
) -> DepthTest:
    state, target = addr(scratch.plan.state), scratch.target
    is_last_test: bint = late or not scratch.plan.tests_late
    return DepthTest(
        target.depth,
        pixel_size,
        test,
        target.depth_spare_bits,
        target.depth_mask,
        target.depth_mask if is_last_test and state.depth_write else 0,
        late,
        uses_stencil,
        state.stencil,
    )


@inline
def _test_span(
    depth_test: ptr[DepthTest], span: Span, ramp: Vector, passed: ptr[DWORD], keep_mask: ptr[short]
) -> void:
    """Test a span. An early test writes bits to `passed`, and a late test updates `keep_mask`.

    Whole blocks are stored, so a block that would cross the end of the row is tested in a copy.
    """
    size: int = depth_test.pixel_size
    pixels: ptr[BYTE] = depth_test.plane.pixels + span.y * depth_test.plane.pitch + span.x * size
    end_in_place: int = min(span.count, depth_test.plane.width - span.x - (BLOCK_SIZE - 1))
    z: Vector = splat(span.z) + ramp
    four_steps: Vector = splat(4 * span.z_step)
    bits: DWORD = 0
    x: int = 0
    while x < end_in_place:
        passing: Lanes16 = _test_block(
            depth_test, pixels + x * size, z, z + four_steps, span.count - x, keep_mask + x
        )
        bits = _record_block(depth_test, passed, bits, x, passing)
        z += four_steps + four_steps
        x += BLOCK_SIZE
    if x < span.count:
        copy = declare(BYTE[32])
        memcpy(copy, pixels + x * size, (span.count - x) * size)
        passing = _test_block(depth_test, copy, z, z + four_steps, span.count - x, keep_mask + x)
        _record_block(depth_test, passed, bits, x, passing)
        memcpy(pixels + x * size, copy, (span.count - x) * size)


@inline
def _record_block(
    depth_test: ptr[DepthTest], passed: ptr[DWORD], bits: DWORD, x: int, passing: Lanes16
) -> DWORD:
    """Add a block's results to `bits`, which is the last DWORD of `passed`, and return that."""
    if not depth_test.late:
        bits = (bits if x & 31 else 0) | cast(DWORD, mask_bits(passing)) << (x & 31)
        passed[x >> 5] = bits
    return bits


@inline
def _test_block(
    depth_test: ptr[DepthTest],
    pixels: ptr[BYTE],
    left_z: Vector,
    right_z: Vector,
    count: int,
    keep_mask: ptr[short],
) -> Lanes16:
    """Test and update up to `count` pixels of a block, and return the mask of those that pass."""
    outside: int = max(BLOCK_SIZE - count, 0)
    in_span: Lanes16 = load_words(addr(_leading_words[outside]))
    active: Lanes16 = in_span & load_words(keep_mask) if depth_test.late else in_span
    if depth_test.pixel_size == 2:
        old: Lanes16 = load_words(pixels)
        new: Lanes16 = high_words(left_z, right_z)
        passing: Lanes16 = active & compare_words(depth_test.test, new, old)
        store_words(pixels, old ^ (old ^ new) & passing & splat16(depth_test.write_mask))
        return passing
    left: Vector = load_dwords(addr(_leading_dwords[outside]))
    right: Vector = load_dwords(addr(_leading_dwords[outside + 4]))
    if depth_test.late:
        left, right = zip_low(active, active), zip_high(active, active)
    left = _test_dwords(depth_test, pixels, left_z, left)
    passing = high_words(left, _test_dwords(depth_test, pixels + 16, right_z, right))
    if depth_test.late and depth_test.uses_stencil:
        store_words(keep_mask, load_words(keep_mask) & (passing | ~in_span))
    return passing


@inline
def _test_dwords(
    depth_test: ptr[DepthTest], pixels: ptr[BYTE], z: Vector, active: Vector
) -> Vector:
    stored: Vector = load_dwords(pixels)
    new: Vector = z >> depth_test.spare_bits
    passing: Vector = compare_dwords(depth_test.test, new, stored & splat(depth_test.mask))
    if depth_test.uses_stencil:
        stencil = addr(depth_test.stencil)
        stencil_passed: Vector = stencil_passes(stencil, stored >> 24)
        changed: Vector = stencil_after(stencil, stored >> 24, stencil_passed, passing)
        stored = choose(active & splat(stencil.write_mask << 24), changed << 24, stored)
        passing &= stencil_passed
    passing &= active
    store_dwords(pixels, choose(passing & splat(depth_test.write_mask), new, stored))
    return passing
