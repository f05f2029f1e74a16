"""This module writes the interpolated attributes of fragments into the batch's arrays.

Weights and texture coordinates are fixed-point numbers, and are allowed to wrap around.
"""

import cython
from cython.cimports import table as c
from cython.cimports.freedirect.raster.software.maths import rounded
from cython.cimports.freedirect.raster.software.scan_conversion.interpolants import (
    WEIGHTS,
    Interpolants,
)
from cython.cimports.freedirect.raster.software.structs import (
    ALPHA,
    BLOCK_SIZE,
    Gradient,
    Scratch,
    Span,
    round_up,
)
from cython.cimports.libc.string import memcpy
from cython.cimports.table import BYTE, DWORD, WORD, Vertex

# This bias is added to weights and coordinates. It exceeds the error that rounded steps add up, so
# a weight is never below 0, and a pixel on the edge of a texel always gets that texel.
ROUNDING_BIAS = cython.declare(cython.const[cython.int], 48)

# This is the 4x4 Bayer matrix, with each row repeated three times.
_thresholds = cython.declare(
    WORD[48], [0, 8, 2, 10] * 3 + [12, 4, 14, 6] * 3 + [3, 11, 1, 9] * 3 + [15, 7, 13, 5] * 3
)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def interpolate_run(
    scratch: cython.pointer[Scratch],
    interpolants: cython.pointer[Interpolants],
    starts: cython.pointer[DWORD],
    steps: cython.pointer[DWORD],
    count: cython.int,
) -> cython.void:
    """Write weights and texture coordinates for the next `count` fragments to join the batch."""
    batch = cython.address(scratch.batch)
    first = batch.count
    if interpolants.pairs[WEIGHTS].used:
        weight1: WORD = starts[0] + ROUNDING_BIAS
        weight2: WORD = starts[1] + ROUNDING_BIAS
        weight1_step: WORD = steps[0]
        weight2_step: WORD = steps[1]
        for x in range(first, first + round_up(count, 16)):
            batch.weights[0][x], batch.weights[1][x] = weight1, weight2
            weight1 += weight1_step
            weight2 += weight2_step
    for stage in range(c.RASTER_STAGES):
        if interpolants.pairs[1 + stage].used:
            texture_input, u_index = cython.address(batch.texture_inputs[stage]), 2 + 2 * stage
            u: DWORD = starts[u_index] + ROUNDING_BIAS
            v: DWORD = starts[u_index + 1] + ROUNDING_BIAS
            u_step, v_step = steps[u_index], steps[u_index + 1]
            for x in range(first, first + round_up(count, BLOCK_SIZE)):
                texture_input.coordinates[0][x], texture_input.coordinates[1][x] = u, v
                u += u_step
                v += v_step


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def interpolate_linear(
    scratch: cython.pointer[Scratch], interpolants: cython.pointer[Interpolants], first: cython.int
) -> cython.void:
    """Compute weights and texture coordinates from the positions of fragments from `first` on."""
    batch = cython.address(scratch.batch)
    count: cython.int = batch.count - first
    for index in range(2 if interpolants.pairs[WEIGHTS].used else 0):
        origin, dx, dy = (
            _rounded_at(interpolants.origin, index) + ROUNDING_BIAS,
            _rounded_at(interpolants.dx, index),
            _rounded_at(interpolants.dy, index),
        )
        for x in range(first, first + round_up(count, 16)):
            weight: WORD = origin + dx * batch.positions[0][x] + dy * batch.positions[1][x]
            batch.weights[index][x] = weight
    for index in range(2, 2 + 2 * c.RASTER_STAGES):
        if interpolants.pairs[index >> 1].used:
            dest = cython.address(batch.texture_inputs[(index >> 1) - 1].coordinates[index & 1][0])
            origin, dx, dy = (
                _rounded_at(interpolants.origin, index) + ROUNDING_BIAS,
                _rounded_at(interpolants.dx, index),
                _rounded_at(interpolants.dy, index),
            )
            for x in range(first, first + round_up(count, BLOCK_SIZE)):
                dest[x] = origin + dx * batch.positions[0][x] + dy * batch.positions[1][x]


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _rounded_at(values: cython.p_double, index: cython.int) -> cython.int:
    return cython.cast(cython.int, rounded(values[index]))


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def interpolate_colours(
    scratch: cython.pointer[Scratch], vertices: cython.pointer[Vertex], first: cython.int
) -> cython.void:
    """Compute the diffuse and specular colours from the weights of fragments from `first` on."""
    plan, batch = scratch.plan, cython.address(scratch.batch)
    end: cython.int = first + round_up(batch.count - first, 16)
    deltas1: cython.short[8]
    deltas2: cython.short[8]
    bases: cython.short[8]
    for channel in range(8):
        first_value: cython.int = _channel(vertices, channel)
        deltas1[channel] = _channel(vertices + 1, channel) - first_value
        deltas2[channel] = _channel(vertices + 2, channel) - first_value
        # The base has 7 bits of fraction and is offset by -128, to leave room for overshoot.
        bases[channel] = (
            ((first_value - 128) << 7)
            + 65
            - ((deltas1[channel] + deltas2[channel]) * ROUNDING_BIAS >> 8)
        )
    for channel in range(0 if plan.reads_diffuse else 4, 8 if plan.reads_specular else 4):
        if channel == ALPHA and plan.channel_count < 4:
            continue
        base, delta1, delta2 = bases[channel], deltas1[channel], deltas2[channel]
        if not delta1 | delta2:
            flat_value: WORD = _channel(vertices, channel)
            for x in range(first, end):
                batch.colours[channel][x] = flat_value
            continue
        for x in range(first, end):
            batch.colours[channel][x] = _interpolate_channel(
                base, delta1, batch.weights[0][x], delta2, batch.weights[1][x]
            )


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _interpolate_channel(
    base: cython.short, delta1: cython.short, weight1: WORD, delta2: cython.short, weight2: WORD
) -> WORD:
    """Return a channel's value. Each weight is split in two, so that all products fit 16 bits."""
    low_part = cython.cast(
        cython.short, _product(delta1, weight1 >> 2 & 63) + _product(delta2, weight2 >> 2 & 63)
    )
    value: cython.short = cython.cast(
        cython.short,
        base + _product(delta1, weight1 >> 8) + _product(delta2, weight2 >> 8) + (low_part >> 6),
    )
    value >>= 7
    value += 128
    value = value if value > 0 else 0
    return value if value < 255 else 255


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _product(a: cython.short, b: cython.short) -> cython.short:
    return a * b


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _channel(vertex: cython.pointer[Vertex], channel: cython.int) -> cython.int:
    return cython.cast(cython.pointer[BYTE], cython.address(vertex.diffuse))[channel]


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def write_dither_thresholds(dest: cython.pointer[WORD], span: cython.pointer[Span]) -> cython.void:
    pattern = cython.address(_thresholds[12 * (span.y & 3) + (span.x & 3)])
    x: cython.int = 0
    while x < span.count:
        memcpy(dest + x, pattern, 2 * BLOCK_SIZE)
        x += BLOCK_SIZE


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def interpolate_fog_depths(
    dest: cython.p_float,
    depth: cython.pointer[Gradient],
    x: cython.int,
    y: cython.int,
    count: cython.int,
) -> cython.void:
    row, dx = depth.origin + y * depth.dy, depth.dx
    for index in range(round_up(count, 4)):
        dest[index] = row + (x + index) * dx
