"""This module resamples one channel with a polyphase filter."""

import cython
from cython.cimports.freedirect.mixer.filters import Filter, filter_for
from cython.cimports.freedirect.mixer.fixed_point import WEIGHT_BITS
from cython.cimports.libc.stdint import int64_t, uint32_t, uint64_t


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def resample(
    dest: cython.pointer[cython.int],
    frame: cython.pointer[cython.short],
    fraction: uint32_t,
    step: int64_t,
    count: cython.int,
) -> cython.void:
    """Resample from `fraction` past `frame`. This reads up to RESAMPLER_RADIUS on each side."""
    filter: Filter = filter_for(step)[0]
    if step == cython.cast(int64_t, 1) << 32 and not fraction:
        for n in range(count):
            dest[n] = frame[n] * (1 << WEIGHT_BITS)
    # With a constant number of taps, the compiler multiplies eight at once rather than four.
    elif filter.taps == 16:
        _convolve(dest, frame, fraction, step, count, filter, 16)
    elif filter.taps == 24:
        _convolve(dest, frame, fraction, step, count, filter, 24)
    elif filter.taps == 32:
        _convolve(dest, frame, fraction, step, count, filter, 32)
    else:
        _convolve(dest, frame, fraction, step, count, filter, filter.taps)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _convolve(
    dest: cython.pointer[cython.int],
    frame: cython.pointer[cython.short],
    position: uint64_t,
    step: int64_t,
    count: cython.int,
    filter: Filter,
    taps: cython.int,
) -> cython.void:
    first: cython.pointer[cython.short] = frame + 1 - taps // 2
    for n in range(count):
        fraction: uint64_t = cython.cast(uint32_t, position)
        phase: cython.int = fraction * cython.cast(uint32_t, filter.phases) >> 32
        weights: cython.pointer[cython.short] = filter.weights + phase * taps
        samples: cython.pointer[cython.short] = first + (position >> 32)
        total: cython.int = 0
        for tap in range(taps):
            total += samples[tap] * weights[tap]
        dest[n] = total
        position += step
