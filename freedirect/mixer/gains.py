"""This module applies a voice's gain, and ramps to each new value so that it does not click."""

import cython
from cython.cimports.freedirect.mixer.fixed_point import (
    GAIN_BITS,
    MIX_BITS,
    WEIGHT_BITS,
    shift_rounded,
)
from cython.cimports.libc.stdint import int64_t
from cython.cimports.table import Ramp

RAMP_FRAMES = cython.declare(cython.const[cython.int], 256)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def set_ramp_target(
    ramp: cython.pointer[Ramp], gain: cython.float, gradually: cython.bint
) -> cython.void:
    target: cython.int = cython.cast(cython.int, min(gain, 1) * (1 << GAIN_BITS)) if gain > 0 else 0
    if not gradually:
        ramp[0] = Ramp(target, 0, 0)
    elif target != ramp.target:
        ramp[0] = Ramp(target, (target - _current_gain(ramp[0])) // RAMP_FRAMES, RAMP_FRAMES)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def amplify(
    mix_buffer: cython.pointer[cython.int],
    values: cython.pointer[cython.int],
    ramp: Ramp,
    count: cython.int,
) -> cython.void:
    """Scale resampled values by the ramp, and add them to one side of the stereo mix buffer."""
    ramp_frames: cython.int = min(ramp.remaining, count)
    _accumulate(mix_buffer, values, _current_gain(ramp), ramp.slope, ramp_frames)
    if ramp.target:
        _accumulate(
            mix_buffer + 2 * ramp_frames, values + ramp_frames, ramp.target, 0, count - ramp_frames
        )


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _current_gain(ramp: Ramp) -> cython.int:
    return ramp.target - ramp.slope * ramp.remaining


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _accumulate(
    mix_buffer: cython.pointer[cython.int],
    values: cython.pointer[cython.int],
    gain: cython.int,
    slope: cython.int,
    count: cython.int,
) -> cython.void:
    for n in range(count):
        upper_half: cython.int = cython.cast(int64_t, values[n]) * gain >> 32
        mix_buffer[2 * n] += shift_rounded(upper_half, WEIGHT_BITS + GAIN_BITS - 32 - MIX_BITS)
        gain += slope
