"""This module applies a voice's gain, and ramps to each new gain, because a jump would click."""

import cython
from cython import bint, cast, declare, float, inline, int, sizeof, void
from cython import pointer as ptr
from cython.cimports.c_api import Ramp
from cython.cimports.freedirect.mixer.fixed_point import GAIN_BITS, MIX_BITS, WEIGHT_BITS
from cython.cimports.freedirect.mixer.gains import advance_ramp
from cython.cimports.freedirect.mixer.lanes import (
    LANES,
    Ints,
    interleave_high,
    interleave_low,
    make_ints,
    multiply_high,
)
from cython.cimports.libc.string import memcpy

RAMP_FRAMES = declare(cython.const[int], 256)


def set_ramp_target(ramp: ptr[Ramp], gain: float, gradually: bint) -> void:
    target: int = cast(int, min(gain, 1) * (1 << GAIN_BITS)) if gain > 0 else 0
    if not gradually:
        ramp[0] = Ramp(target, 0, 0)
    elif target != ramp.target:
        ramp[0] = Ramp(target, (target - _current_gain(ramp[0])) // RAMP_FRAMES, RAMP_FRAMES)


def amplify(
    mix_buffer: ptr[int], left: ptr[int], right: ptr[int], ramps: ptr[Ramp], count: int
) -> void:
    """Scale each side's resampled values, add them to the stereo mix buffer, and advance the ramps.

    This reads up to LANES - 1 values beyond `count`.
    """
    while count:
        # Neither ramp ends inside a run.
        run: int = min(count, ramps[0].remaining or count, ramps[1].remaining or count)
        if ramps[0].remaining or ramps[1].remaining:
            _accumulate(mix_buffer, left, right, ramps, run, True)
        else:
            _accumulate(mix_buffer, left, right, ramps, run, False)
        advance_ramp(ramps, run)
        advance_ramp(ramps + 1, run)
        mix_buffer, left, right, count = mix_buffer + 2 * run, left + run, right + run, count - run


@inline
def _current_gain(ramp: Ramp) -> int:
    return ramp.target - ramp.slope * ramp.remaining


@inline
def _accumulate(
    mix_buffer: ptr[int],
    left: ptr[int],
    right: ptr[int],
    ramps: ptr[Ramp],
    count: int,
    is_ramping: bint,
) -> void:
    """A vector holds two stereo frames. The last few frames are mixed in a copy."""
    left_slope: int = ramps[0].slope if is_ramping and ramps[0].remaining else 0
    right_slope: int = ramps[1].slope if is_ramping and ramps[1].remaining else 0
    left_gain: int = _current_gain(ramps[0])
    right_gain: int = _current_gain(ramps[1])
    gains: Ints = make_ints(left_gain, right_gain, left_gain + left_slope, right_gain + right_slope)
    slopes: Ints = make_ints(left_slope, right_slope, left_slope, right_slope) * 2
    groups: int = count // LANES
    for n in range(groups):
        _add_group(
            cast(ptr[Ints], mix_buffer) + 2 * n, left + n * LANES, right + n * LANES, gains, slopes
        )
        gains += slopes * 2
    if count % LANES:
        done: int = groups * LANES
        size: int = (count - done) * 2 * sizeof(int)
        copy = declare(Ints[2])
        memcpy(copy, mix_buffer + 2 * done, size)
        _add_group(copy, left + done, right + done, gains, slopes)
        memcpy(mix_buffer + 2 * done, copy, size)


@inline
def _add_group(sums: ptr[Ints], left: ptr[int], right: ptr[int], gains: Ints, slopes: Ints) -> void:
    lefts: Ints = cast(ptr[Ints], left)[0]
    rights: Ints = cast(ptr[Ints], right)[0]
    sums[0] += _scale(interleave_low(lefts, rights), gains)
    sums[1] += _scale(interleave_high(lefts, rights), gains + slopes)


@inline
def _scale(values: Ints, gains: Ints) -> Ints:
    bits: int = WEIGHT_BITS + GAIN_BITS - 32 - MIX_BITS
    return (multiply_high(values, gains) + (1 << bits - 1)) >> bits
