"""The stencil and depth tests. Their results are bits, for a piece of a span at a time."""

import cython
from cython.cimports import table as c
from cython.cimports.freedirect.raster.software.depths import set_ramp
from cython.cimports.freedirect.raster.software.intrinsics import trailing_zeros
from cython.cimports.freedirect.raster.software.reckoning import passes
from cython.cimports.freedirect.raster.software.stencil import stencil_after, stencil_passes
from cython.cimports.freedirect.raster.software.work import (
    BLOCK,
    VISIBLE,
    Bench,
    Ramp,
    Span,
    padded,
    pixel_at,
)
from cython.cimports.libc.stdint import uint16_t, uint32_t
from cython.cimports.libc.string import memcpy
from cython.cimports.table import BYTE, DWORD, WORD, Stencil

Stored = cython.fused_type(uint16_t, uint32_t)

# A copy of all that a test needs, which the compiler knows that no store can change.
Rule = cython.struct(
    test=cython.int, spare=cython.int, mask=DWORD, written=DWORD, late=cython.bint, stencil=Stencil
)

PIECE = cython.declare(cython.const[cython.int], 32)

# From `BLOCK - count` on, this is the mask of a block's first pixels.
_leading = cython.declare(cython.short[16], [-1] * 8 + [0] * 8)
_lane_bits = cython.declare(WORD[8], [1, 2, 4, 8, 16, 32, 64, 128])


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def find_visible(bench: cython.pointer[Bench], first_row: cython.int) -> cython.int:
    """Tests rows for as long as there is room for their visible parts. Returns the next row."""
    test = bench.plan.recipe.depth_test
    narrow: cython.bint = bench.target.depth.depth == 2
    if bench.plan.stencils:
        return _find_visible(bench, first_row, test, True, 4)
    if test == c.D3DCMP_LESSEQUAL and narrow:
        return _find_visible(bench, first_row, c.D3DCMP_LESSEQUAL, False, 2)
    if test == c.D3DCMP_LESSEQUAL:
        return _find_visible(bench, first_row, c.D3DCMP_LESSEQUAL, False, 4)
    if narrow:
        return _find_visible(bench, first_row, test, False, 2)
    return _find_visible(bench, first_row, test, False, 4)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def test_batch(bench: cython.pointer[Bench]) -> cython.void:
    """Tests the fragments that are kept, and keeps those that pass."""
    rule: Rule = _rule(bench, bench.plan.recipe.depth_test, True)
    kept: cython.pointer[cython.short] = bench.batch.kept
    ramp = bench.ramp  # a triangle may be half done
    for index in range(bench.batch.span_count):
        span = cython.address(bench.batch.spans[index])
        set_ramp(bench, span.z_step)
        first: cython.int = 0
        while first < span.count:
            if bench.plan.stencils:
                passed: DWORD = _test_piece(
                    bench, cython.address(rule), span, first, kept + first, True, 4
                )
                for x in range(min(span.count - first, PIECE)):
                    kept[first + x] = -cython.cast(cython.int, passed >> x & 1)
            # The others have passed the same test already, and only their depths are missing.
            elif bench.target.depth.depth == 2:
                _test_piece(bench, cython.address(rule), span, first, kept + first, False, 2)
            else:
                _test_piece(bench, cython.address(rule), span, first, kept + first, False, 4)
            first += PIECE
        kept += span.count
    bench.ramp = ramp


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _rule(bench: cython.pointer[Bench], test: cython.int, late: cython.bint) -> Rule:
    recipe, target = cython.address(bench.plan.recipe), bench.target
    final: cython.bint = late or not bench.plan.tests_late
    written: DWORD = target.depth_mask if final and recipe.depth_write else 0
    return Rule(test, target.depth_spare, target.depth_mask, written, late, recipe.stencil)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _find_visible(
    bench: cython.pointer[Bench],
    row: cython.int,
    test: cython.int,
    stencils: cython.bint,
    size: cython.int,
) -> cython.int:
    rule: Rule = _rule(bench, test, False)
    found: cython.int = 0
    while row < bench.row_count and found + (bench.rows[row].count >> 1) < VISIBLE:
        span = cython.address(bench.rows[row])
        row += 1
        first: cython.int = 0
        last_end: cython.int = -1
        while first < span.count:
            passed: DWORD = _test_piece(
                bench, cython.address(rule), span, first, cython.NULL, stencils, size
            )
            while passed:
                # Adding its lowest bit clears the lowest run of ones, and sets the bit after it.
                carried: DWORD = passed + (passed & (~passed + 1))
                start: cython.int = first + trailing_zeros(passed)
                end: cython.int = first + (trailing_zeros(carried) if carried else PIECE)
                if start == last_end:
                    bench.visible[found - 1].count += end - start
                else:
                    z: DWORD = span.z + start * span.z_step
                    bench.visible[found] = Span(span.x + start, span.y, end - start, z, span.z_step)
                    found += 1
                passed &= carried
                last_end = end
            first += PIECE
    bench.visible_count = found
    return row


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _test_piece(
    bench: cython.pointer[Bench],
    rule: cython.pointer[Rule],
    span: cython.pointer[Span],
    first: cython.int,
    kept: cython.pointer[cython.short],
    stencils: cython.bint,
    size: cython.int,
) -> DWORD:
    """`size` is the bytes of a pixel. Whole blocks are stored, so the end of a row is copied."""
    plane = cython.address(bench.target.depth)
    count: cython.int = min(span.count - first, PIECE)
    in_sheet: cython.pointer[BYTE] = pixel_at(plane, span.x + first, span.y)
    fits: cython.bint = span.x + first + padded(count, BLOCK) <= plane.width
    pixels: cython.pointer[BYTE] = (
        in_sheet if fits else cython.cast(cython.pointer[BYTE], bench.copied_depths)
    )
    if not fits:
        memcpy(pixels, in_sheet, count * size)
    passed: DWORD = 0
    x: cython.int = 0
    while x < count:
        z: DWORD = span.z + (first + x) * span.z_step
        within = cython.address(_leading[BLOCK - min(count - x, BLOCK)])
        wanted = kept + x if rule.late else within
        if size == 2:
            passed |= (
                _test_block(
                    bench,
                    rule,
                    cython.cast(cython.pointer[uint16_t], pixels) + x,
                    z,
                    within,
                    wanted,
                    stencils,
                )
                << x
            )
        else:
            passed |= (
                _test_block(
                    bench,
                    rule,
                    cython.cast(cython.pointer[uint32_t], pixels) + x,
                    z,
                    within,
                    wanted,
                    stencils,
                )
                << x
            )
        x += BLOCK
    if not fits:
        memcpy(in_sheet, pixels, count * size)
    return passed


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _test_block(
    bench: cython.pointer[Bench],
    rule: cython.pointer[Rule],
    pixels: cython.pointer[Stored],
    z: DWORD,
    within: cython.pointer[cython.short],
    wanted: cython.pointer[cython.short],
    stencils: cython.bint,
) -> DWORD:
    narrow: cython.bint = cython.sizeof(pixels[0]) == 2
    after: Stored[BLOCK]
    written: Stored = rule.written
    bits: Stored = 0
    for lane in range(BLOCK):
        stored: Stored = pixels[lane]
        new: Stored = (
            _high_half(z, cython.address(bench.ramp), lane)
            if narrow
            else (z + bench.ramp.whole[lane]) >> rule.spare
        )
        old: Stored = stored if narrow else stored & rule.mask
        present: Stored = within[lane] & wanted[lane]
        passing: Stored = passes(rule.test, new < old, new > old)
        if stencils:
            value: cython.int = stored >> 24
            allowed: cython.int = stencil_passes(cython.address(rule.stencil), value)
            changed: cython.int = stencil_after(
                cython.address(rule.stencil), value, allowed, passing
            )
            stored ^= ((value ^ changed) & rule.stencil.write_mask & present) << 24
            passing &= allowed
        passing &= present
        after[lane] = stored ^ (old ^ new) & passing & written
        bits |= passing & _lane_bits[lane]
    memcpy(pixels, after, cython.sizeof(after))
    return bits


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _high_half(z: DWORD, ramp: cython.pointer[Ramp], lane: cython.int) -> WORD:
    """Of the sum, in lanes of 16 bits."""
    low: WORD = cython.cast(WORD, z) + ramp.low[lane]
    return cython.cast(WORD, z >> 16) + ramp.high[lane] + (low < ramp.low[lane])
