"""The stencil and depth tests. A mask has a byte for each pixel."""

import cython
from cython.cimports import table as c
from cython.cimports.freedirect.pixels.plane import load, store
from cython.cimports.freedirect.raster.software.intrinsics import trailing_zeros
from cython.cimports.freedirect.raster.software.reckoning import logarithm, passes, rounded, slope
from cython.cimports.freedirect.raster.software.stencil import stencil_after, stencil_passes
from cython.cimports.freedirect.raster.software.work import (
    BLOCK,
    VISIBLE,
    Bench,
    Shape,
    Slope,
    Span,
    Triangle,
    padded,
    pixel_at,
)
from cython.cimports.libc.stdint import int8_t, int64_t, uint16_t, uint32_t
from cython.cimports.libc.string import memcpy
from cython.cimports.table import BYTE, DWORD, Stencil

Stored = cython.fused_type(uint16_t, uint32_t)

# A copy of all that a test needs, which the compiler knows that no store can change.
Rule = cython.struct(
    test=cython.int, spare=cython.int, mask=DWORD, written=DWORD, late=cython.bint, stencil=Stencil
)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def set_depths(
    bench: cython.pointer[Bench], triangle: cython.pointer[Triangle], shape: cython.pointer[Shape]
) -> cython.void:
    """Of the rows. They do not depend on the recipe, so a second pass finds them equal."""
    vertices = cython.address(triangle.vertices[0])
    z: Slope = slope(shape, vertices[0].z, vertices[1].z, vertices[2].z)
    # In 48 bits, of which a span keeps the top 32.
    unit: cython.int = 1 << bench.target.depth_spare
    scale = 281474976710656.0 - 65536.0 * unit
    across, down = _whole(z.across * scale), _whole(z.down * scale)
    start: int64_t = _whole(z.at * scale) + (cython.cast(int64_t, unit) << 15)
    start += down * (bench.rows[0].y - shape.y)
    step: DWORD = cython.cast(DWORD, across // 65536)  # towards 0, so that it never overshoots
    for index in range(bench.row_count):
        span = cython.address(bench.rows[index])
        first: int64_t = start + across * (span.x - shape.x)
        span.z, span.z_step = cython.cast(DWORD, first >> 16), step
        if first >> 48:
            span.z = 0 if first < 0 else 0xFFFFFFFF
        start += down


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _whole(number: cython.double) -> int64_t:
    if logarithm(number) < 51 * 256:
        return rounded(number)
    return cython.cast(int64_t, min(max(number, -9e18), 9e18))  # a sliver, seen from its edge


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
    kept: cython.pointer[BYTE] = bench.batch.kept
    for index in range(bench.batch.span_count):
        span = cython.address(bench.batch.spans[index])
        if bench.plan.stencils:
            _test_span(bench, cython.address(rule), span, kept, True, 4)
            memcpy(kept, bench.passed, span.count)  # the others have passed an early test
        elif bench.target.depth.depth == 2:
            _test_span(bench, cython.address(rule), span, kept, False, 2)
        else:
            _test_span(bench, cython.address(rule), span, kept, False, 4)
        kept += span.count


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
        span: Span = bench.rows[row]
        row += 1
        if not span.count:
            continue
        _test_span(bench, cython.address(rule), cython.address(span), cython.NULL, stencils, size)
        start: cython.int = _skip(bench.passed, 0, span.count, 0)
        while start < span.count:
            end: cython.int = _skip(bench.passed, start, span.count, 0xFFFFFFFF)
            z: DWORD = span.z + start * span.z_step
            bench.visible[found] = Span(span.x + start, span.y, end - start, z, span.z_step)
            found += 1
            start = _skip(bench.passed, end, span.count, 0)
    bench.visible_count = found
    return row


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _skip(
    mask: cython.pointer[BYTE], x: cython.int, count: cython.int, skipped: DWORD
) -> cython.int:
    while x < count:
        others: DWORD = load(mask + x, 4) ^ skipped
        if others:
            return min(x + (trailing_zeros(others) >> 3), count)
        x += 4
    return count


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _test_span(
    bench: cython.pointer[Bench],
    rule: cython.pointer[Rule],
    span: cython.pointer[Span],
    wanted: cython.pointer[BYTE],
    stencils: cython.bint,
    size: cython.int,
) -> cython.void:
    """Leaves a mask in `passed`. `size` is the bytes in which a pixel is worked on."""
    plane = cython.address(bench.target.depth)
    count = span.count
    in_sheet: cython.pointer[BYTE] = pixel_at(plane, span.x, span.y)
    fits: cython.bint = plane.depth == size and span.x + padded(count, BLOCK) <= plane.width
    place: cython.pointer[BYTE] = (
        in_sheet if fits else cython.cast(cython.pointer[BYTE], bench.copied_depths)
    )
    if not fits:
        _convert(place, size, in_sheet, plane.depth, count)
    if size == 2:
        _test_pixels(
            bench, rule, cython.cast(cython.pointer[uint16_t], place), span, wanted, stencils
        )
    else:
        _test_pixels(
            bench, rule, cython.cast(cython.pointer[uint32_t], place), span, wanted, stencils
        )
    if not fits:
        _convert(in_sheet, plane.depth, place, size, count)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _convert(
    to: cython.pointer[BYTE],
    size: cython.int,
    origin: cython.pointer[BYTE],
    old_size: cython.int,
    count: cython.int,
) -> cython.void:
    if size == old_size:
        memcpy(to, origin, count * size)
    else:
        for x in range(count):
            store(to + x * size, size, load(origin + x * old_size, old_size))


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _test_pixels(
    bench: cython.pointer[Bench],
    rule: cython.pointer[Rule],
    pixels: cython.pointer[Stored],
    span: cython.pointer[Span],
    wanted: cython.pointer[BYTE],
    stencils: cython.bint,
) -> cython.void:
    narrow: cython.bint = cython.sizeof(pixels[0]) == 2
    z: DWORD = span.z
    step: DWORD = span.z_step
    left: cython.short = span.count
    count: cython.int = padded(span.count, BLOCK)
    # By itself, or the whole test would be done in lanes of 32 bits.
    for x in range(count if narrow else 0):
        bench.narrow_depths[x] = z >> 16
        z += step
    for x in range(count):
        stored: Stored = pixels[x]
        new: Stored = bench.narrow_depths[x] if narrow else z >> rule.spare
        old: Stored = stored if narrow else stored & rule.mask
        passing: Stored = passes(rule.test, new < old, new > old)
        present: Stored = (cython.cast(int8_t, wanted[x]) if rule.late else -1) & (
            -1 if left > 0 else 0
        )
        if stencils:
            value: cython.int = stored >> 24
            allowed: cython.int = stencil_passes(cython.address(rule.stencil), value)
            changed: cython.int = stencil_after(
                cython.address(rule.stencil), value, allowed, passing
            )
            stored ^= ((value ^ changed) & rule.stencil.write_mask & present) << 24
            passing &= allowed
        passing &= present
        pixels[x] = stored ^ (old ^ new) & passing & rule.written
        bench.passed[x] = passing
        z += step
        left -= 1
