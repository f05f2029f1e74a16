"""This module runs a job's commands in one band of rows, and turns triangles into spans.

A span is part of a row. A plan is a pipeline state with the steps that it needs, and a batch holds
the fragments that await shading. Vertex positions are in sixteenths of a pixel.
"""

import cython
from cython import NULL, bint, cast, declare, double, inline, int, void
from cython import address as addr
from cython import pointer as ptr
from cython.cimports.c_api import DWORD, RECT
from cython.cimports.freedirect.pixels.plane import sub_plane
from cython.cimports.freedirect.raster.filling import fill_bits
from cython.cimports.freedirect.raster.software.maths import rounded
from cython.cimports.freedirect.raster.software.pixel_pipeline.shading import shade
from cython.cimports.freedirect.raster.software.scan_conversion.bands import Edge
from cython.cimports.freedirect.raster.software.scan_conversion.depth_stencil import (
    find_visible,
    test_rows,
)
from cython.cimports.freedirect.raster.software.scan_conversion.depths import set_depths
from cython.cimports.freedirect.raster.software.scan_conversion.interpolation import add_fragments
from cython.cimports.freedirect.raster.software.structs import (
    BAND_HEIGHT,
    Gradient,
    Job,
    Scratch,
    Span,
    Triangle,
    TriangleSetup,
    clear_batch,
)
from cython.cimports.libc.stdint import int64_t

# An edge that misses a pixel's centre misses it by 2**-22 or more, and a band's steps add up to an
# error of 2**-28 at most. So with this bias the whole part of an edge's x is exactly the ceiling.
CEILING_BIAS = declare(cython.const[DWORD], 0xFFFFFF00)


def draw_band(scratch: ptr[Scratch], job: ptr[Job], band: int) -> void:
    scratch.target, scratch.plan = job.target, NULL
    # A fault in the game's memory may have aborted the last band and left fragments behind.
    clear_batch(addr(scratch.batch))
    for index in range(job.band_lengths[band]):
        command = addr(job.commands[job.bands[band][index]])
        if command.plan != scratch.plan:
            _flush(scratch)
            scratch.plan = command.plan
        rect: RECT = command.rect
        rect.top = max(rect.top, band * BAND_HEIGHT)
        rect.bottom = min(rect.bottom, (band + 1) * BAND_HEIGHT)
        if command.plan:
            _draw(scratch, addr(command.triangle), rect)
        else:
            fill_bits(sub_plane(command.fill.plane[0], rect), command.fill.value, command.fill.mask)
        scratch.progress += 1
    _flush(scratch)


def _flush(scratch: ptr[Scratch]) -> void:
    if scratch.batch.count:
        shade(scratch)
    for row in range(BAND_HEIGHT):
        scratch.batch_lefts[row], scratch.batch_rights[row] = 0xFFFF, 0


@inline
def _draw(scratch: ptr[Scratch], triangle: ptr[Triangle], rect: RECT) -> void:
    x: ptr[int] = triangle.x
    y: ptr[int] = triangle.y
    x1: double = x[1] - x[0]
    y1: double = y[1] - y[0]
    x2: double = x[2] - x[0]
    y2: double = y[2] - y[0]
    doubled_area = x1 * y2 - x2 * y1
    _find_spans(scratch, triangle, rect, doubled_area > 0)
    if not scratch.row_count:
        return
    plan = scratch.plan
    # A batch reads the targets once, before it writes, so it must not hold a pixel twice.
    if (plan.blends or plan.discards) and _record_overlap(scratch):
        _flush(scratch)
        _record_overlap(scratch)
    scale = 16 / doubled_area
    setup: TriangleSetup = TriangleSetup(
        x[0] >> 4,
        y[0] >> 4,
        _weight_gradient(triangle, y2 * scale, -x2 * scale),
        _weight_gradient(triangle, -y1 * scale, x1 * scale),
    )
    if plan.tests_early or plan.tests_late:
        set_depths(scratch, triangle, addr(setup))
    if not plan.tests_early:
        add_fragments(scratch, triangle, addr(setup), scratch.rows, scratch.row_count)
        return
    test_rows(scratch)
    next_row: int = 0
    while next_row < scratch.row_count and (plan.writes_colour or plan.tests_late):
        next_row = find_visible(scratch, next_row)
        if scratch.visible_count:
            add_fragments(scratch, triangle, addr(setup), scratch.visible, scratch.visible_count)


@inline
def _weight_gradient(triangle: ptr[Triangle], dx: double, dy: double) -> Gradient:
    """Return the gradient of a barycentric weight that is 0 at the top vertex."""
    origin = ((triangle.x[0] & 15) * dx + (triangle.y[0] & 15) * dy) * -0.0625
    return Gradient(origin, dx, dy)


@inline
def _find_spans(
    scratch: ptr[Scratch], triangle: ptr[Triangle], rect: RECT, middle_on_right: bint
) -> void:
    """Store a span, even an empty one, for each row from the first that the triangle covers."""
    middle_row: int = min(max((triangle.y[1] + 15) >> 4, rect.top), rect.bottom)
    long_edge: Edge = _start_edge(triangle, 0, 2, rect.top)
    span: ptr[Span] = scratch.rows
    has_started: int = 0
    for half in range(2):
        top, bottom = (middle_row if half else rect.top), (rect.bottom if half else middle_row)
        if top == bottom:
            continue
        short_edge: Edge = _start_edge(triangle, half, half + 1, top)
        for y in range(top, bottom):
            long_x, short_x = (cast(int, long_edge.x >> 32), cast(int, short_edge.x >> 32))
            left: int = max(long_x if middle_on_right else short_x, rect.left)
            count: int = max(min(short_x if middle_on_right else long_x, rect.right) - left, 0)
            span.x, span.y, span.count = left, y, count
            has_started |= count
            span += 1 if has_started else 0
            long_edge.x += long_edge.step
            short_edge.x += short_edge.step
    scratch.row_count = span - addr(scratch.rows[0])


@inline
def _start_edge(triangle: ptr[Triangle], start: int, end: int, row: int) -> Edge:
    x, y = triangle.x[start], triangle.y[start]
    step = (triangle.x[end] - x) * 4294967296.0 / (triangle.y[end] - y)
    offset: int64_t = rounded(step * ((16 * row - y) * 0.0625))
    return Edge((cast(int64_t, x) << 28) + offset + CEILING_BIAS, rounded(step))


def _record_overlap(scratch: ptr[Scratch]) -> bint:
    """Add the triangle's spans to the batch's extent, and return whether they overlapped it."""
    overlaps: bint = False
    for index in range(scratch.row_count):
        span = addr(scratch.rows[index])
        if span.count:
            row: int = span.y & (BAND_HEIGHT - 1)
            left: int = scratch.batch_lefts[row]
            right: int = scratch.batch_rights[row]
            overlaps |= (span.x < right) & (left < span.x + span.count)
            scratch.batch_lefts[row] = min(left, span.x)
            scratch.batch_rights[row] = max(right, span.x + span.count)
    return overlaps
