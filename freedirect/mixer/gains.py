"""This module applies a voice's gain, and ramps to each new gain, because a jump would click."""

import cython
from cython import bint, cast, declare, float, inline, int, void
from cython import pointer as ptr
from cython.cimports.c_api import Ramp
from cython.cimports.freedirect.mixer.fixed_point import (
    GAIN_BITS,
    MIX_BITS,
    WEIGHT_BITS,
    shift_rounded,
)
from cython.cimports.libc.stdint import int64_t

RAMP_FRAMES = declare(cython.const[int], 256)


def set_ramp_target(ramp: ptr[Ramp], gain: float, gradually: bint) -> void:
    target: int = cast(int, min(gain, 1) * (1 << GAIN_BITS)) if gain > 0 else 0
    if not gradually:
        ramp[0] = Ramp(target, 0, 0)
    elif target != ramp.target:
        ramp[0] = Ramp(target, (target - _current_gain(ramp[0])) // RAMP_FRAMES, RAMP_FRAMES)


def amplify(mix_buffer: ptr[int], values: ptr[int], ramp: Ramp, count: int) -> void:
    """Scale resampled values by the ramp, and add them to one side of the stereo mix buffer."""
    ramp_frames: int = min(ramp.remaining, count)
    _accumulate(mix_buffer, values, _current_gain(ramp), ramp.slope, ramp_frames)
    if ramp.target:
        _accumulate(
            mix_buffer + 2 * ramp_frames, values + ramp_frames, ramp.target, 0, count - ramp_frames
        )


@inline
def _current_gain(ramp: Ramp) -> int:
    return ramp.target - ramp.slope * ramp.remaining


@inline
def _accumulate(mix_buffer: ptr[int], values: ptr[int], gain: int, slope: int, count: int) -> void:
    for n in range(count):
        upper_half: int = cast(int64_t, values[n]) * gain >> 32
        mix_buffer[2 * n] += shift_rounded(upper_half, WEIGHT_BITS + GAIN_BITS - 32 - MIX_BITS)
        gain += slope
