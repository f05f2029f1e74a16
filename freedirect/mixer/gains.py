"""The loudness of one side of a voice, which glides to a new value so that it does not click."""

import cython
from cython.cimports.freedirect.mixer.levels import GAIN_BITS, SUM_BITS, WEIGHT_BITS, rounded
from cython.cimports.libc.stdint import int64_t
from cython.cimports.table import Ramp

RAMP_FRAMES = cython.declare(cython.const[cython.int], 256)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def aim(ramp: cython.pointer[Ramp], gain: cython.float, gradually: cython.bint) -> cython.void:
    target: cython.int = cython.cast(cython.int, min(gain, 1) * (1 << GAIN_BITS)) if gain > 0 else 0
    if not gradually:
        ramp[0] = Ramp(target, 0, 0)
    elif target != ramp.target:
        ramp[0] = Ramp(target, (target - _present(ramp[0])) // RAMP_FRAMES, RAMP_FRAMES)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def amplify(
    sums: cython.pointer[cython.int],
    values: cython.pointer[cython.int],
    ramp: Ramp,
    count: cython.int,
) -> cython.void:
    """Add resampled values to every other one of the sums."""
    gliding: cython.int = min(ramp.remaining, count)
    _add(sums, values, _present(ramp), ramp.slope, gliding)
    if ramp.target:
        _add(sums + 2 * gliding, values + gliding, ramp.target, 0, count - gliding)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _present(ramp: Ramp) -> cython.int:
    return ramp.target - ramp.slope * ramp.remaining


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _add(
    sums: cython.pointer[cython.int],
    values: cython.pointer[cython.int],
    gain: cython.int,
    slope: cython.int,
    count: cython.int,
) -> cython.void:
    for n in range(count):
        upper_half: cython.int = cython.cast(int64_t, values[n]) * gain >> 32
        sums[2 * n] += rounded(upper_half, WEIGHT_BITS + GAIN_BITS - 32 - SUM_BITS)
        gain += slope
