"""Carries out a job's commands in one band of rows, and finds the pixels that a triangle covers."""

import cython
from cython.cimports.freedirect.pixels.plane import part
from cython.cimports.freedirect.raster.filling import fill_bits
from cython.cimports.freedirect.raster.software.depths import set_depths
from cython.cimports.freedirect.raster.software.interpolation import add_fragments
from cython.cimports.freedirect.raster.software.reckoning import rounded
from cython.cimports.freedirect.raster.software.shading import shade
from cython.cimports.freedirect.raster.software.visibility import find_visible
from cython.cimports.freedirect.raster.software.work import (
    BAND,
    Bench,
    Job,
    Shape,
    Slope,
    Span,
    Triangle,
    empty,
)
from cython.cimports.libc.stdint import int64_t
from cython.cimports.table import DWORD, RECT

# Where an edge crosses a row, with 32 bits of fraction.
Edge = cython.struct(x=int64_t, step=int64_t)

# A crossing that misses a pixel's centre misses it by 2**-22 or more, and a band's steps add up
# an error of 2**-28 at most. So with this bias the whole part is exactly the ceiling.
ROUND_UP = cython.declare(cython.const[DWORD], 0xFFFFFF00)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def draw_band(
    bench: cython.pointer[Bench], job: cython.pointer[Job], band: cython.int
) -> cython.void:
    bench.target, bench.plan = job.target, cython.NULL
    # A fault in a game's own memory may have cut the last band short.
    empty(cython.address(bench.batch))
    for index in range(job.lengths[band]):
        command = cython.address(job.commands[job.bands[band][index]])
        if command.plan != bench.plan:
            _flush(bench)
            bench.plan = command.plan
        area: RECT = command.area
        area.top, area.bottom = max(area.top, band * BAND), min(area.bottom, (band + 1) * BAND)
        if command.plan:
            _draw(bench, cython.address(command.triangle), area)
        else:
            fill_bits(part(command.fill.plane[0], area), command.fill.value, command.fill.mask)
        bench.progress += 1
    _flush(bench)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _flush(bench: cython.pointer[Bench]) -> cython.void:
    if bench.batch.count:
        shade(bench)
    for row in range(BAND):
        bench.lefts[row], bench.rights[row] = 0xFFFF, 0


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _draw(
    bench: cython.pointer[Bench], triangle: cython.pointer[Triangle], area: RECT
) -> cython.void:
    x: cython.pointer[cython.int] = triangle.x
    y: cython.pointer[cython.int] = triangle.y
    x1: cython.double = x[1] - x[0]
    y1: cython.double = y[1] - y[0]
    x2: cython.double = x[2] - x[0]
    y2: cython.double = y[2] - y[0]
    doubled_area = x1 * y2 - x2 * y1
    _find_rows(bench, triangle, area, doubled_area > 0)
    if not bench.row_count:
        return
    plan = bench.plan
    # A batch reads the sheets once, before it writes, so it must not hold a pixel twice.
    if (plan.blends or plan.discards) and _claim_rows(bench):
        _flush(bench)
        _claim_rows(bench)
    scale = 16 / doubled_area
    shape: Shape = Shape(
        x[0] >> 4,
        y[0] >> 4,
        _weight(triangle, y2 * scale, -x2 * scale),
        _weight(triangle, -y1 * scale, x1 * scale),
    )
    if plan.tests_early or plan.tests_late:
        set_depths(bench, triangle, cython.address(shape))
    if not plan.tests_early:
        add_fragments(bench, triangle, cython.address(shape), bench.rows, bench.row_count)
        return
    done: cython.int = 0
    while done < bench.row_count:
        done = find_visible(bench, done)
        if bench.visible_count and (plan.paints or plan.tests_late):
            add_fragments(
                bench, triangle, cython.address(shape), bench.visible, bench.visible_count
            )


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _weight(
    triangle: cython.pointer[Triangle], across: cython.double, down: cython.double
) -> Slope:
    """One that is 0 at the top vertex."""
    at = ((triangle.x[0] & 15) * across + (triangle.y[0] & 15) * down) * -0.0625
    return Slope(at, across, down)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _find_rows(
    bench: cython.pointer[Bench],
    triangle: cython.pointer[Triangle],
    area: RECT,
    bends_right: cython.bint,
) -> cython.void:
    """Every row from the first that has a pixel gets a span, even an empty one."""
    bend: cython.int = min(max((triangle.y[1] + 15) >> 4, area.top), area.bottom)
    straight: Edge = _edge(triangle, 0, 2, area.top)
    span: cython.pointer[Span] = bench.rows
    pixels: cython.int = 0
    for half in range(2):
        top, bottom = (bend if half else area.top), (area.bottom if half else bend)
        if top == bottom:
            continue
        bent: Edge = _edge(triangle, half, half + 1, top)
        for y in range(top, bottom):
            one, other = (
                cython.cast(cython.int, straight.x >> 32),
                cython.cast(cython.int, bent.x >> 32),
            )
            left: cython.int = max(one if bends_right else other, area.left)
            count: cython.int = max(min(other if bends_right else one, area.right) - left, 0)
            span.x, span.y, span.count = left, y, count
            pixels |= count
            span += 1 if pixels else 0
            straight.x += straight.step
            bent.x += bent.step
    bench.row_count = span - cython.address(bench.rows[0])


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _edge(
    triangle: cython.pointer[Triangle], start: cython.int, end: cython.int, row: cython.int
) -> Edge:
    x, y = triangle.x[start], triangle.y[start]
    step = (triangle.x[end] - x) * 4294967296.0 / (triangle.y[end] - y)
    onward: int64_t = rounded(step * ((16 * row - y) * 0.0625))
    return Edge((cython.cast(int64_t, x) << 28) + onward + ROUND_UP, rounded(step))


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _claim_rows(bench: cython.pointer[Bench]) -> cython.bint:
    """Whether the batch may have one of the triangle's pixels already."""
    overlaps: cython.bint = False
    for index in range(bench.row_count):
        span = cython.address(bench.rows[index])
        if span.count:
            row: cython.int = span.y & (BAND - 1)
            left: cython.int = bench.lefts[row]
            right: cython.int = bench.rights[row]
            overlaps |= (span.x < right) & (left < span.x + span.count)
            bench.lefts[row], bench.rights[row] = min(left, span.x), max(right, span.x + span.count)
    return overlaps
