"""Writes fragments' numbers into the batch. Those of a mapping are free to wrap around."""

import cython
from cython.cimports import table as c
from cython.cimports.freedirect.raster.software.mapping import WEIGHTS, Mapping
from cython.cimports.freedirect.raster.software.reckoning import rounded
from cython.cimports.freedirect.raster.software.work import ALPHA, BLOCK, Bench, Slope, Span, padded
from cython.cimports.libc.string import memcpy
from cython.cimports.table import BYTE, DWORD, WORD, Vertex

# This is added to weights and coordinates. It is more than the rounding of steps can lose, so a
# weight is never below 0, and a pixel on the edge of a texel always gets that texel.
NUDGE = cython.declare(cython.const[cython.int], 48)

# Bayer's matrix, with each row three times.
_thresholds = cython.declare(
    WORD[48], [0, 8, 2, 10] * 3 + [12, 4, 14, 6] * 3 + [3, 11, 1, 9] * 3 + [15, 7, 13, 5] * 3
)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def spread_run(
    bench: cython.pointer[Bench],
    mapping: cython.pointer[Mapping],
    starts: cython.pointer[DWORD],
    steps: cython.pointer[DWORD],
    count: cython.int,
) -> cython.void:
    """For the fragments that are about to join the batch."""
    batch = cython.address(bench.batch)
    first = batch.count
    if mapping.pairs[WEIGHTS].used:
        second: WORD = starts[0] + NUDGE
        third: WORD = starts[1] + NUDGE
        second_step: WORD = steps[0]
        third_step: WORD = steps[1]
        for x in range(first, first + padded(count, 16)):
            batch.weights[0][x], batch.weights[1][x] = second, third
            second += second_step
            third += third_step
    for stage in range(c.RASTER_STAGES):
        if mapping.pairs[1 + stage].used:
            reading, at = cython.address(batch.readings[stage]), 2 + 2 * stage
            u: DWORD = starts[at] + NUDGE
            v: DWORD = starts[at + 1] + NUDGE
            u_step, v_step = steps[at], steps[at + 1]
            for x in range(first, first + padded(count, BLOCK)):
                reading.coordinates[0][x], reading.coordinates[1][x] = u, v
                u += u_step
                v += v_step


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def spread_linear(
    bench: cython.pointer[Bench], mapping: cython.pointer[Mapping], first: cython.int
) -> cython.void:
    """From the places of the batch's fragments, from `first` on."""
    batch = cython.address(bench.batch)
    count: cython.int = batch.count - first
    for index in range(2 if mapping.pairs[WEIGHTS].used else 0):
        at, across, down = (
            _whole(mapping.at, index) + NUDGE,
            _whole(mapping.across, index),
            _whole(mapping.down, index),
        )
        for x in range(first, first + padded(count, 16)):
            weight: WORD = at + across * batch.places[0][x] + down * batch.places[1][x]
            batch.weights[index][x] = weight
    for index in range(2, 2 + 2 * c.RASTER_STAGES):
        if mapping.pairs[index >> 1].used:
            to = cython.address(batch.readings[(index >> 1) - 1].coordinates[index & 1][0])
            at, across, down = (
                _whole(mapping.at, index) + NUDGE,
                _whole(mapping.across, index),
                _whole(mapping.down, index),
            )
            for x in range(first, first + padded(count, BLOCK)):
                to[x] = at + across * batch.places[0][x] + down * batch.places[1][x]


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _whole(numbers: cython.p_double, index: cython.int) -> cython.int:
    return cython.cast(cython.int, rounded(numbers[index]))


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def spread_colours(
    bench: cython.pointer[Bench], vertices: cython.pointer[Vertex], first: cython.int
) -> cython.void:
    """From the weights of the batch's fragments, from `first` on."""
    plan, batch = bench.plan, cython.address(bench.batch)
    end: cython.int = first + padded(batch.count - first, 16)
    to_second: cython.short[8]
    to_third: cython.short[8]
    bases: cython.short[8]
    for channel in range(8):
        own: cython.int = _channel(vertices, channel)
        to_second[channel] = _channel(vertices + 1, channel) - own
        to_third[channel] = _channel(vertices + 2, channel) - own
        # With 7 bits of fraction, and less 128, so that both ends have room to be overshot.
        bases[channel] = (
            ((own - 128) << 7) + 65 - ((to_second[channel] + to_third[channel]) * NUDGE >> 8)
        )
    for channel in range(0 if plan.reads_diffuse else 4, 8 if plan.reads_specular else 4):
        if channel == ALPHA and plan.channels < 4:
            continue
        base, one, other = bases[channel], to_second[channel], to_third[channel]
        if not one | other:
            even: WORD = _channel(vertices, channel)
            for x in range(first, end):
                batch.colours[channel][x] = even
            continue
        for x in range(first, end):
            batch.colours[channel][x] = _mixed(
                base, one, batch.weights[0][x], other, batch.weights[1][x]
            )


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _mixed(
    base: cython.short, one: cython.short, weight: WORD, other: cython.short, other_weight: WORD
) -> WORD:
    """The weights are taken in two parts, so that all products fit 16 bits."""
    fine = cython.cast(
        cython.short, _product(one, weight >> 2 & 63) + _product(other, other_weight >> 2 & 63)
    )
    value: cython.short = cython.cast(
        cython.short,
        base + _product(one, weight >> 8) + _product(other, other_weight >> 8) + (fine >> 6),
    )
    value >>= 7
    value += 128
    value = value if value > 0 else 0
    return value if value < 255 else 255


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _product(one: cython.short, other: cython.short) -> cython.short:
    return one * other


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _channel(vertex: cython.pointer[Vertex], channel: cython.int) -> cython.int:
    return cython.cast(cython.pointer[BYTE], cython.address(vertex.diffuse))[channel]


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def spread_thresholds(to: cython.pointer[WORD], span: cython.pointer[Span]) -> cython.void:
    pattern = cython.address(_thresholds[12 * (span.y & 3) + (span.x & 3)])
    x: cython.int = 0
    while x < span.count:
        memcpy(to + x, pattern, 2 * BLOCK)
        x += BLOCK


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def spread_fog(
    to: cython.p_float,
    depth: cython.pointer[Slope],
    x: cython.int,
    y: cython.int,
    count: cython.int,
) -> cython.void:
    row, across = depth.at + y * depth.down, depth.across
    for index in range(padded(count, 4)):
        to[index] = row + (x + index) * across
