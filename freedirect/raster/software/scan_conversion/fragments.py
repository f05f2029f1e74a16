"""This module writes the colours, dither thresholds and fog depths of fragments into the batch.

A batch holds the fragments that await shading, with an array for each attribute.
"""

from cython import address as addr
from cython import cast, declare, inline, int, p_float, void
from cython import pointer as ptr
from cython.cimports.c_api import BYTE, WORD, Vertex
from cython.cimports.freedirect.pixels.vectors import Lanes16, Signed16, splat16
from cython.cimports.freedirect.raster.software.lanes import (
    add_saturated,
    lane_maximum,
    load_words,
    store_words,
)
from cython.cimports.freedirect.raster.software.scan_conversion.ramps import ROUNDING_BIAS
from cython.cimports.freedirect.raster.software.structs import (
    ALPHA,
    BLOCK_SIZE,
    BLUE,
    FragmentBatch,
    Gradient,
    Scratch,
    Span,
    round_up,
)
from cython.cimports.libc.string import memcpy

# This is the 4x4 Bayer matrix, with each row repeated three times.
_thresholds = declare(
    WORD[48], [0, 8, 2, 10] * 3 + [12, 4, 14, 6] * 3 + [3, 11, 1, 9] * 3 + [15, 7, 13, 5] * 3
)


def interpolate_colours(scratch: ptr[Scratch], vertices: ptr[Vertex], first: int) -> void:
    """Compute the diffuse and specular colours from the weights of fragments from `first` on."""
    plan, batch = scratch.plan, addr(scratch.batch)
    if plan.reads_diffuse and plan.channel_count == 4:
        _interpolate_channels(batch, vertices, first, BLUE, 4)
    elif plan.reads_diffuse:
        _interpolate_channels(batch, vertices, first, BLUE, 3)
    if plan.reads_specular:
        _interpolate_channels(batch, vertices, first, 4 + BLUE, 3)
        _interpolate_channels(batch, vertices, first, 4 + ALPHA, 1)


@inline
def _interpolate_channels(
    batch: ptr[FragmentBatch], vertices: ptr[Vertex], first: int, first_channel: int, count: int
) -> void:
    """Compute `count` channels. Each weight is split in two, so that all products fit 16 bits."""
    deltas1 = declare(Lanes16[4])
    deltas2 = declare(Lanes16[4])
    bases = declare(Lanes16[4])
    varies: int = 0
    for index in range(count):
        value: int = _channel(vertices, first_channel + index)
        delta1: int = _channel(vertices + 1, first_channel + index) - value
        delta2: int = _channel(vertices + 2, first_channel + index) - value
        varies |= delta1 | delta2
        deltas1[index], deltas2[index] = splat16(delta1), splat16(delta2)
        # The base has 7 bits of fraction and is offset by -128, to leave room for overshoot.
        bases[index] = splat16(((value - 128) << 7) + 65 - ((delta1 + delta2) * ROUNDING_BIAS >> 8))
    if not varies:
        for x in range(first, batch.count, 8):
            for index in range(count):
                store_words(addr(batch.colours[first_channel + index][x]), _to_byte(bases[index]))
        return
    for x in range(first, batch.count, 8):
        weight1: Lanes16 = load_words(addr(batch.weights[0][x]))
        weight2: Lanes16 = load_words(addr(batch.weights[1][x]))
        for index in range(count):
            high: Lanes16 = deltas1[index] * (weight1 >> 8) + deltas2[index] * (weight2 >> 8)
            low: Lanes16 = deltas1[index] * (weight1 >> 2 & 63) + deltas2[index] * (
                weight2 >> 2 & 63
            )
            total: Lanes16 = bases[index] + high + cast(Lanes16, cast(Signed16, low) >> 6)
            store_words(addr(batch.colours[first_channel + index][x]), _to_byte(total))


@inline
def _to_byte(values: Lanes16) -> Lanes16:
    """Remove the offset and the fraction, and clamp to the range from 0 to 255."""
    limited: Signed16 = add_saturated(cast(Signed16, values), cast(Signed16, splat16(128 << 7)))
    return cast(Lanes16, lane_maximum(limited, cast(Signed16, splat16(0)))) >> 7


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
