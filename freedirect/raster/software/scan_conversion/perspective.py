"""This module interpolates along a span in runs, with a perspective division at each end of a run.

Interpolants come in pairs: two barycentric weights, then each texture stage's u and v. Positions
are relative to the origin of the triangle's setup. The ends of many runs are listed first, so that
their divisions overlap in the processor, and then each pair is interpolated in a loop of its own.
"""

from cython import address as addr
from cython import bint, cast, declare, double, inline, int, void
from cython import pointer as ptr
from cython.cimports.c_api import DWORD
from cython.cimports.freedirect.raster.software.lanes import (
    Doubles,
    double_at,
    load_doubles,
    make_doubles,
)
from cython.cimports.freedirect.raster.software.maths import bits_of, log2_fixed, rounded
from cython.cimports.freedirect.raster.software.scan_conversion.interpolants import (
    MAX_REPEATS,
    PAIR_COUNT,
    WEIGHTS,
    Interpolants,
    run_length_for,
)
from cython.cimports.freedirect.raster.software.scan_conversion.mip_levels import record_run_levels
from cython.cimports.freedirect.raster.software.scan_conversion.ramps import Ramp, write_ramps
from cython.cimports.freedirect.raster.software.structs import (
    ONE_REPEAT,
    Gradient,
    RunEnd,
    Sample,
    Scratch,
    Span,
    TriangleSetup,
)

_reciprocals = declare(double[65], [0] + [1 / length for length in range(1, 65)])


def add_runs(
    scratch: ptr[Scratch],
    interpolants: ptr[Interpolants],
    setup: ptr[TriangleSetup],
    span: ptr[Span],
) -> void:
    """List the ends of a span's runs.

    Runs are laid out along the triangle's whole row, so hiding a part does not shift the rest.
    """
    row = addr(scratch.rows[span.y - scratch.rows[0].y])
    start, first = span.x - setup.x, row.x - setup.x
    end, last = start + span.count, first + row.count - 1
    y: double = span.y - setup.y
    divisor: Gradient = interpolants.pairs[WEIGHTS].divisor
    run_end = addr(scratch.run_ends[scratch.run_end_count])
    x: int = start
    while x < end:
        # The run length is chosen for each section of 64 pixels. `& -n` rounds down to a multiple.
        section: int = first + ((x - first) & -64)
        run_length: int = interpolants.run_length or _longest_run(
            interpolants, section, min(section + 64, last), y
        )
        left: int = first + ((x - first) & -run_length)
        if x == start:
            run_end[0] = RunEnd(left, y, _inverse_at(divisor, left, y), 0, 0, 0)
            run_end += 1
        while x < min(end, section + 64):
            right: int = min(left + run_length, last)
            count: int = min(left + run_length, end) - x
            run_end[0] = RunEnd(
                right, y, _inverse_at(divisor, right, y), right - left, x - left, count
            )
            run_end += 1
            x = left = left + run_length
    scratch.run_end_count = run_end - addr(scratch.run_ends[0])


@inline
def _inverse_at(divisor: Gradient, x: double, y: double) -> double:
    return 1 / (divisor.origin + x * divisor.dx + y * divisor.dy)


def _longest_run(interpolants: ptr[Interpolants], left: int, right: int, y: double) -> int:
    """Return the longest run that is accurate from `left` to `right`."""
    length: int = 64
    for pair_index in range(PAIR_COUNT):
        pair = addr(interpolants.pairs[pair_index])
        if pair_index == WEIGHTS or (pair.used and pair.projected):
            row = pair.divisor.origin + y * pair.divisor.dy
            left_divisor = row + left * pair.divisor.dx
            right_divisor = row + right * pair.divisor.dx
            if bits_of(left_divisor) ^ bits_of(right_divisor) < 0:  # the signs differ
                return 1
            least: int = min(log2_fixed(left_divisor), log2_fixed(right_divisor))
            length = min(length, run_length_for(least, pair.divisor.dx))
    return length


def interpolate_runs(scratch: ptr[Scratch], interpolants: ptr[Interpolants], first: int) -> void:
    """Interpolate the listed runs, which hold the batch's fragments from `first` on."""
    if interpolants.pairs[WEIGHTS].used:
        _interpolate_pair(scratch, interpolants, WEIGHTS, first, False)
    for pair in range(1, PAIR_COUNT):
        if not interpolants.pairs[pair].used:
            continue
        if interpolants.projected or interpolants.needs_clamp:
            _interpolate_pair(scratch, interpolants, pair, first, True)
        else:
            _interpolate_pair(scratch, interpolants, pair, first, False)
        if scratch.plan.chooses_level[pair - 1]:
            record_run_levels(scratch, interpolants, pair - 1, first)
    scratch.run_end_count = 0


@inline
def _interpolate_pair(
    scratch: ptr[Scratch],
    interpolants: ptr[Interpolants],
    pair_index: int,
    first: int,
    projects_or_clamps: bint,
) -> void:
    pair = addr(interpolants.pairs[pair_index])
    origin: Doubles = load_doubles(addr(interpolants.origin[2 * pair_index]))
    dx: Doubles = load_doubles(addr(interpolants.dx[2 * pair_index]))
    dy: Doubles = load_doubles(addr(interpolants.dy[2 * pair_index]))
    start: Doubles = origin
    for index in range(scratch.run_end_count):
        run = addr(scratch.run_ends[index])
        inverse: double = run.inverse
        if projects_or_clamps and pair.projected:
            inverse = _inverse_at(pair.divisor, run.x, run.y)
        end: Doubles = (origin + run.x * dx + run.y * dy) * inverse
        if projects_or_clamps:
            end = make_doubles(
                _clamp_if(pair.needs_clamp[0], double_at(end, 0)),
                _clamp_if(pair.needs_clamp[1], double_at(end, 1)),
            )
        if pair_index != WEIGHTS:
            scratch.samples[index] = Sample(double_at(end, 0), double_at(end, 1), inverse)
        count: int = run.count
        if count:
            steps: Doubles = (end - start) * _reciprocals[run.length]
            u_ramp: Ramp = _ramp(double_at(start, 0), double_at(steps, 0), run.skipped)
            v_ramp: Ramp = _ramp(double_at(start, 1), double_at(steps, 1), run.skipped)
            write_ramps(addr(scratch.batch), pair_index, first, count, u_ramp, v_ramp)
            first += count
        start = end


@inline
def _clamp_if(needs_clamp: bint, value: double) -> double:
    limit: double = MAX_REPEATS * ONE_REPEAT
    return min(max(value, -limit), limit) if needs_clamp else value


@inline
def _ramp(start: double, step: double, skipped: int) -> Ramp:
    return Ramp(rounded(start) + skipped * cast(DWORD, rounded(step)), rounded(step))
