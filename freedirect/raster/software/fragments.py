"""Writes the numbers of a run of fragments into the batch, a block at a time."""

import cython
from cython.cimports import table as c
from cython.cimports.freedirect.raster.software.levels import note_level
from cython.cimports.freedirect.raster.software.work import BLOCK, Bench, Slope, Span, padded
from cython.cimports.libc.string import memcpy
from cython.cimports.table import DWORD, WORD

# Bayer's matrix, with each row three times.
_thresholds = cython.declare(
    WORD[48], [0, 8, 2, 10] * 3 + [12, 4, 14, 6] * 3 + [3, 11, 1, 9] * 3 + [15, 7, 13, 5] * 3
)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def add_run(
    bench: cython.pointer[Bench],
    start: cython.pointer[Values],
    step: cython.pointer[Values],
    levels: cython.pointer[cython.int],
    count: cython.int,
) -> cython.void:
    plan = bench.plan
    if plan.reads_diffuse:
        _spread_colour(bench, start, step, 0, count)
    if plan.reads_specular:
        _spread_colour(bench, start, step, 4, count)
    for stage in range(c.RASTER_STAGES):
        if plan.reads_texture[stage]:
            _spread_coordinates(bench, start, step, stage, count)
            if plan.chooses_level[stage]:
                note_level(bench, stage, levels[stage], count)
    bench.batch.count += count


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _spread_colour(
    bench: cython.pointer[Bench],
    start: cython.pointer[Values],
    step: cython.pointer[Values],
    first: cython.int,
    count: cython.int,
) -> cython.void:
    values: WORD[32]
    strides: WORD[4]
    for channel in range(4):
        strides[channel] = BLOCK * step.colours[first + channel]
        for lane in range(BLOCK):
            values[BLOCK * channel + lane] = (
                start.colours[first + channel] + lane * step.colours[first + channel]
            )
    x, end = bench.batch.count, bench.batch.count + count
    while True:
        for channel in range(4):
            for lane in range(BLOCK):
                bench.batch.colours[first + channel][x + lane] = values[BLOCK * channel + lane] >> 8
                values[BLOCK * channel + lane] += strides[channel]
        x += BLOCK
        if x >= end:
            break


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _spread_coordinates(
    bench: cython.pointer[Bench],
    start: cython.pointer[Values],
    step: cython.pointer[Values],
    stage: cython.int,
    count: cython.int,
) -> cython.void:
    values: DWORD[8]
    strides: DWORD[2]
    for axis in range(2):
        strides[axis] = 4 * step.coordinates[2 * stage + axis]
        for lane in range(4):
            values[4 * axis + lane] = (
                start.coordinates[2 * stage + axis] + lane * step.coordinates[2 * stage + axis]
            )
    x, end = bench.batch.count, bench.batch.count + count
    while True:
        for axis in range(2):
            for lane in range(BLOCK):
                bench.batch.readings[stage].coordinates[axis][x + lane] = values[
                    4 * axis + (lane & 3)
                ]
                values[4 * axis + (lane & 3)] += strides[axis]
        x += BLOCK
        if x >= end:
            break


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
