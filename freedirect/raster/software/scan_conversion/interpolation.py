"""This module turns spans into fragments, whose values depend only on triangle and pixel.

A span is part of a row, and a batch holds the fragments that await shading. Interpolants come in
pairs: two barycentric weights, then each texture stage's u and v.
"""

from cython import address as addr
from cython import declare, inline, int, void
from cython import pointer as ptr
from cython.cimports import c_api as c
from cython.cimports.c_api import Vertex
from cython.cimports.freedirect.raster.software.maths import gradient_through, rounded
from cython.cimports.freedirect.raster.software.pixel_pipeline.shading import shade
from cython.cimports.freedirect.raster.software.scan_conversion.fragments import (
    interpolate_colours,
    interpolate_fog_depths,
    write_dither_thresholds,
)
from cython.cimports.freedirect.raster.software.scan_conversion.interpolants import (
    WEIGHTS,
    Interpolants,
    set_up_interpolants,
)
from cython.cimports.freedirect.raster.software.scan_conversion.mip_levels import (
    record_linear_level,
)
from cython.cimports.freedirect.raster.software.scan_conversion.perspective import (
    add_runs,
    interpolate_runs,
)
from cython.cimports.freedirect.raster.software.scan_conversion.ramps import (
    FixedGradient,
    Ramp,
    write_ramps,
)
from cython.cimports.freedirect.raster.software.structs import (
    BATCH_SIZE,
    Gradient,
    Scratch,
    Span,
    Triangle,
    TriangleSetup,
)


def add_fragments(
    scratch: ptr[Scratch],
    triangle: ptr[Triangle],
    setup: ptr[TriangleSetup],
    spans: ptr[Span],
    count: int,
) -> void:
    plan, batch = scratch.plan, addr(scratch.batch)
    vertices: ptr[Vertex] = triangle.vertices
    interpolants = declare(Interpolants)
    set_up_interpolants(addr(interpolants), scratch, triangle, setup)
    fog: Gradient = _fog_depth(plan.state.fog.source, vertices, setup)
    first, first_span = batch.count, batch.span_count
    scratch.run_end_count = 0
    for index in range(count):
        source_span: ptr[Span] = spans + index
        done: int = 0
        while done < source_span.count:
            span = addr(batch.spans[batch.span_count])
            length: int = min(source_span.count - done, BATCH_SIZE - batch.count)
            span[0] = Span(
                source_span.x + done,
                source_span.y,
                length,
                source_span.z + done * source_span.z_step,
                source_span.z_step,
            )
            batch.span_count += 1
            x, y = span.x - setup.x, span.y - setup.y
            if plan.dithers:
                write_dither_thresholds(addr(batch.dither_thresholds[batch.count]), span)
            if plan.state.fog.source > c.FOG_VERTEX:
                interpolate_fog_depths(addr(batch.fog_depths[batch.count]), addr(fog), x, y, length)
            if not interpolants.linear:
                add_runs(scratch, addr(interpolants), setup, span)
            batch.count += length
            done += length
            if batch.count == BATCH_SIZE:
                _finish_triangle(scratch, addr(interpolants), setup, vertices, first, first_span)
                shade(scratch)
                first = first_span = 0
    if batch.count > first:
        _finish_triangle(scratch, addr(interpolants), setup, vertices, first, first_span)


def _finish_triangle(
    scratch: ptr[Scratch],
    interpolants: ptr[Interpolants],
    setup: ptr[TriangleSetup],
    vertices: ptr[Vertex],
    first: int,
    first_span: int,
) -> void:
    """Compute the remaining attributes for all of the triangle's fragments in the batch."""
    if interpolants.linear:
        if interpolants.pairs[WEIGHTS].used:
            _interpolate_linear(scratch, interpolants, setup, WEIGHTS, first, first_span)
        for stage in range(c.RASTER_STAGES):
            if interpolants.pairs[1 + stage].used:
                _interpolate_linear(scratch, interpolants, setup, 1 + stage, first, first_span)
            if scratch.plan.chooses_level[stage]:
                record_linear_level(scratch, interpolants, stage, first)
    else:
        interpolate_runs(scratch, interpolants, first)
    interpolate_colours(scratch, vertices, first)


@inline
def _interpolate_linear(
    scratch: ptr[Scratch],
    interpolants: ptr[Interpolants],
    setup: ptr[TriangleSetup],
    pair: int,
    first: int,
    first_span: int,
) -> void:
    batch = addr(scratch.batch)
    u: FixedGradient = _fixed_gradient(interpolants, setup, 2 * pair)
    v: FixedGradient = _fixed_gradient(interpolants, setup, 2 * pair + 1)
    for index in range(first_span, batch.span_count):
        span: Span = batch.spans[index]
        write_ramps(batch, pair, first, span.count, _ramp_of(u, span), _ramp_of(v, span))
        first += span.count


@inline
def _fixed_gradient(
    interpolants: ptr[Interpolants], setup: ptr[TriangleSetup], index: int
) -> FixedGradient:
    dx: int = rounded(interpolants.dx[index])
    dy: int = rounded(interpolants.dy[index])
    return FixedGradient(rounded(interpolants.origin[index]) - setup.x * dx - setup.y * dy, dx, dy)


@inline
def _ramp_of(gradient: FixedGradient, span: Span) -> Ramp:
    return Ramp(gradient.origin + span.x * gradient.dx + span.y * gradient.dy, gradient.dx)


@inline
def _fog_depth(source: int, vertices: ptr[Vertex], setup: ptr[TriangleSetup]) -> Gradient:
    """Return the gradient of the depth that table fog uses: z, or 1/w."""
    if source == c.FOG_BY_Z:
        return gradient_through(setup, vertices[0].z, vertices[1].z, vertices[2].z)
    if source == c.FOG_BY_W:
        return gradient_through(setup, vertices[0].rhw, vertices[1].rhw, vertices[2].rhw)
    return Gradient(0, 0, 0)
