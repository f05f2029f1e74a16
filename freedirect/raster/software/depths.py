"""The stencil and depth tests, a block of pixels at a time. A mask has a byte for each pixel."""

import cython
from cython.cimports import table as c
from cython.cimports.freedirect.pixels.plane import load, store
from cython.cimports.freedirect.raster.software.intrinsics import trailing_zeros
from cython.cimports.freedirect.raster.software.reckoning import logarithm, passes, rounded, slope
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
from cython.cimports.libc.string import memcpy, memset
from cython.cimports.table import BYTE, DWORD, RASTER_LARGEST, Stencil

Stored = cython.fused_type(uint16_t, uint32_t)

# A copy of all that a test needs, which the compiler knows that no store can change.
Rule = cython.struct(test=cython.int, spare=cython.int, mask=DWORD, written=DWORD, stencil=Stencil)

# From `RASTER_LARGEST - count` on, this is the mask of a whole span.
_leading = cython.declare(BYTE[4096 + 8])
memset(_leading, 255, RASTER_LARGEST)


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
    if bench.target.depth.depth == 2:
        return _find_visible[uint16_t](bench, first_row, False, 0)
    if bench.plan.stencils:
        return _find_visible[uint32_t](bench, first_row, True, 0)
    return _find_visible[uint32_t](bench, first_row, False, 0)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def test_batch(bench: cython.pointer[Bench]) -> cython.void:
    """Tests the fragments that are kept, and keeps those that pass."""
    rule: Rule = _rule(bench, True)
    passed: cython.pointer[BYTE] = bench.passed
    kept: cython.pointer[BYTE] = bench.batch.kept
    for index in range(bench.batch.span_count):
        span = cython.address(bench.batch.spans[index])
        memcpy(passed, kept, span.count)
        memset(passed + span.count, 0, BLOCK)
        if bench.target.depth.depth == 2:
            _test_span[uint16_t](bench, cython.address(rule), span, passed, False, 0)
        elif bench.plan.stencils:
            _test_span[uint32_t](bench, cython.address(rule), span, passed, True, 0)
            memcpy(kept, passed, span.count)
        else:
            _test_span[uint32_t](bench, cython.address(rule), span, passed, False, 0)
        kept += span.count


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _rule(bench: cython.pointer[Bench], final: cython.bint) -> Rule:
    recipe, target = cython.address(bench.plan.recipe), bench.target
    written: DWORD = target.depth_mask if final and recipe.depth_write else 0
    return Rule(recipe.depth_test, target.depth_spare, target.depth_mask, written, recipe.stencil)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _find_visible(
    bench: cython.pointer[Bench], row: cython.int, stencils: cython.bint, kind: Stored
) -> cython.int:
    rule: Rule = _rule(bench, not bench.plan.tests_late)
    found: cython.int = 0
    while row < bench.row_count and found + (bench.rows[row].count >> 1) < VISIBLE:
        span: Span = bench.rows[row]
        row += 1
        if not span.count:
            continue
        whole = cython.address(_leading[RASTER_LARGEST - span.count])
        _test_span(bench, cython.address(rule), cython.address(span), whole, stencils, kind)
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
    kind: Stored,
) -> cython.void:
    """Leaves a mask in `passed`."""
    plane = cython.address(bench.target.depth)
    count, step = span.count, span.z_step
    in_sheet: cython.pointer[BYTE] = pixel_at(plane, span.x, span.y)
    size: cython.int = cython.sizeof(kind)
    fits: cython.bint = plane.depth == size and span.x + padded(count, BLOCK) <= plane.width
    pixels: cython.pointer[BYTE] = (
        in_sheet if fits else cython.cast(cython.pointer[BYTE], bench.copied_depths)
    )
    if not fits:
        _convert(pixels, size, in_sheet, plane.depth, count)
    z: DWORD[BLOCK]
    for lane in range(BLOCK):
        z[lane] = span.z + lane * step
    x: cython.int = 0
    while x < count:
        _test_block(
            rule, pixels + x * size, z, wanted + x, cython.address(bench.passed[x]), stencils, kind
        )
        for lane in range(BLOCK):
            z[lane] += BLOCK * step
        x += BLOCK
    if not fits:
        _convert(in_sheet, plane.depth, pixels, size, count)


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
def _test_block(
    rule: cython.pointer[Rule],
    pixels: cython.pointer[BYTE],
    z: cython.pointer[DWORD],
    wanted: cython.pointer[BYTE],
    passed: cython.pointer[BYTE],
    stencils: cython.bint,
    kind: Stored,
) -> cython.void:
    stored: Stored[BLOCK]
    mask: int8_t[BLOCK]
    narrow: cython.bint = cython.sizeof(kind) == 2
    memcpy(stored, pixels, cython.sizeof(stored))
    memcpy(mask, wanted, BLOCK)
    for lane in range(BLOCK):
        new: Stored = z[lane] >> (16 if narrow else rule.spare)
        old: Stored = stored[lane] if narrow else stored[lane] & rule.mask
        passing: Stored = passes(rule.test, new < old, new > old)
        present: Stored = mask[lane]
        if stencils:
            value: cython.int = stored[lane] >> 24
            allowed: cython.int = _stencil_passes(cython.address(rule.stencil), value)
            changed: cython.int = _stencil_after(
                cython.address(rule.stencil), value, allowed, passing
            )
            stored[lane] ^= ((value ^ changed) & rule.stencil.write_mask & present) << 24
            passing &= allowed
        passing &= present
        stored[lane] ^= (old ^ new) & passing & rule.written
        mask[lane] = passing
    memcpy(passed, mask, BLOCK)
    memcpy(pixels, stored, cython.sizeof(stored))


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _stencil_passes(stencil: cython.pointer[Stencil], value: cython.int) -> cython.int:
    reference: cython.int = stencil.reference & stencil.mask
    value &= stencil.mask
    return passes(stencil.test, reference < value, reference > value)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _stencil_after(
    stencil: cython.pointer[Stencil], value: cython.int, allowed: cython.int, near: cython.int
) -> cython.int:
    on_fail: cython.int = _formula(stencil.on_fail, stencil.reference)
    on_depth_fail: cython.int = _formula(stencil.on_depth_fail, stencil.reference)
    on_pass: cython.int = _formula(stencil.on_pass, stencil.reference)
    formula: cython.int = on_fail & ~allowed | (on_depth_fail & ~near | on_pass & near) & allowed
    changed: cython.int = (value & ~(formula >> 31) ^ formula) + (formula >> 8)
    return value if formula >> 16 & 511 == value | 256 else changed


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _formula(operation: cython.int, reference: cython.int) -> cython.int:
    """An operation as a number, so that each pixel of a vector can have its own.

    From the lowest, its bytes are the bits to flip, what to add, and a value that is left alone if
    bit 24 is set. The sign says to start from 0.
    """
    from_zero: cython.bint = operation in (c.D3DSTENCILOP_ZERO, c.D3DSTENCILOP_REPLACE)
    up: cython.bint = operation in (c.D3DSTENCILOP_INCR, c.D3DSTENCILOP_INCRSAT)
    down: cython.bint = operation in (c.D3DSTENCILOP_DECR, c.D3DSTENCILOP_DECRSAT)
    return (
        (operation == c.D3DSTENCILOP_REPLACE) * reference
        | (operation == c.D3DSTENCILOP_INVERT) * 0xFF
        | up * 0x100
        | down * 0xFF00
        | (operation == c.D3DSTENCILOP_INCRSAT) * 0x1FF0000
        | (operation == c.D3DSTENCILOP_DECRSAT) * 0x1000000
        | from_zero << 31
    )
