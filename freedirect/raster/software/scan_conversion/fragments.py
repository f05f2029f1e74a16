"""This module writes the interpolated attributes of fragments into the batch's arrays.

A batch holds the fragments that await shading. Barycentric weights and texture coordinates are
fixed-point numbers, and are allowed to wrap around. Pair 0 of the interpolants is the weights, and
each further pair is a texture stage's u and v.
"""

import cython
from cython import address as addr
from cython import cast, declare, inline, int, p_double, p_float, short, void
from cython import pointer as ptr
from cython.cimports import c_api as c
from cython.cimports.c_api import BYTE, DWORD, WORD, Vertex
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

# This bias is added to weights and coordinates. It exceeds the summed error of rounded steps, so
# a weight is never below 0, and a pixel on the edge of a texel always gets that texel.
ROUNDING_BIAS = declare(cython.const[int], 48)

# This is the 4x4 Bayer matrix, with each row repeated three times.
_thresholds = declare(
    WORD[48], [0, 8, 2, 10] * 3 + [12, 4, 14, 6] * 3 + [3, 11, 1, 9] * 3 + [15, 7, 13, 5] * 3
)


def interpolate_run(
    scratch: ptr[Scratch],
    interpolants: ptr[Interpolants],
    starts: ptr[DWORD],
    steps: ptr[DWORD],
    count: int,
) -> void:
    """Write weights and texture coordinates for the next `count` fragments to join the batch."""
    batch = addr(scratch.batch)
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
            texture_input, u_index = addr(batch.texture_inputs[stage]), 2 + 2 * stage
            u: DWORD = starts[u_index] + ROUNDING_BIAS
            v: DWORD = starts[u_index + 1] + ROUNDING_BIAS
            u_step, v_step = steps[u_index], steps[u_index + 1]
            for x in range(first, first + round_up(count, BLOCK_SIZE)):
                texture_input.coordinates[0][x], texture_input.coordinates[1][x] = u, v
                u += u_step
                v += v_step


def interpolate_linear(scratch: ptr[Scratch], interpolants: ptr[Interpolants], first: int) -> void:
    """Compute weights and texture coordinates from the positions of fragments from `first` on."""
    batch = addr(scratch.batch)
    count: int = batch.count - first
    for index in range(2 if interpolants.pairs[WEIGHTS].used else 0):
        origin = _rounded_at(interpolants.origin, index) + ROUNDING_BIAS
        dx = _rounded_at(interpolants.dx, index)
        dy = _rounded_at(interpolants.dy, index)
        for x in range(first, first + round_up(count, 16)):
            weight: WORD = origin + dx * batch.positions[0][x] + dy * batch.positions[1][x]
            batch.weights[index][x] = weight
    for index in range(2, 2 + 2 * c.RASTER_STAGES):
        if interpolants.pairs[index >> 1].used:
            dest = addr(batch.texture_inputs[(index >> 1) - 1].coordinates[index & 1][0])
            origin = _rounded_at(interpolants.origin, index) + ROUNDING_BIAS
            dx = _rounded_at(interpolants.dx, index)
            dy = _rounded_at(interpolants.dy, index)
            for x in range(first, first + round_up(count, BLOCK_SIZE)):
                dest[x] = origin + dx * batch.positions[0][x] + dy * batch.positions[1][x]


@inline
def _rounded_at(values: p_double, index: int) -> int:
    return cast(int, rounded(values[index]))


def interpolate_colours(scratch: ptr[Scratch], vertices: ptr[Vertex], first: int) -> void:
    """Compute the diffuse and specular colours from the weights of fragments from `first` on."""
    plan, batch = scratch.plan, addr(scratch.batch)
    end: int = first + round_up(batch.count - first, 16)
    deltas1 = declare(short[8])
    deltas2 = declare(short[8])
    bases = declare(short[8])
    for channel in range(8):
        first_value: int = _channel(vertices, channel)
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


@inline
def _interpolate_channel(
    base: short, delta1: short, weight1: WORD, delta2: short, weight2: WORD
) -> WORD:
    """Return a channel's value. Each weight is split in two, so that all products fit 16 bits."""
    low_part = cast(
        short, _product(delta1, weight1 >> 2 & 63) + _product(delta2, weight2 >> 2 & 63)
    )
    value: short = cast(
        short,
        base + _product(delta1, weight1 >> 8) + _product(delta2, weight2 >> 8) + (low_part >> 6),
    )
    value >>= 7
    value += 128
    value = value if value > 0 else 0
    return value if value < 255 else 255


@inline
def _product(a: short, b: short) -> short:
    return a * b


@inline
def _channel(vertex: ptr[Vertex], channel: int) -> int:
    return cast(ptr[BYTE], addr(vertex.diffuse))[channel]


def write_dither_thresholds(dest: ptr[WORD], span: ptr[Span]) -> void:
    pattern = addr(_thresholds[12 * (span.y & 3) + (span.x & 3)])
    x: int = 0
    while x < span.count:
        memcpy(dest + x, pattern, 2 * BLOCK_SIZE)
        x += BLOCK_SIZE


def interpolate_fog_depths(dest: p_float, depth: ptr[Gradient], x: int, y: int, count: int) -> void:
    row, dx = depth.origin + y * depth.dy, depth.dx
    for index in range(round_up(count, 4)):
        dest[index] = row + (x + index) * dx
