"""This module resamples one channel with a polyphase filter."""

from cython import cast, inline, int, short, void
from cython import pointer as ptr
from cython.cimports.freedirect.mixer.filters import Filter, filter_for
from cython.cimports.freedirect.mixer.fixed_point import WEIGHT_BITS
from cython.cimports.libc.stdint import int64_t, uint32_t, uint64_t


def resample(
    dest: ptr[int], source: ptr[short], fraction: uint32_t, step: int64_t, count: int
) -> void:
    """Resample from `fraction` past `source`, reading RESAMPLER_RADIUS samples either way at most.

    `fraction` and `step` are in 2**-32 of a sample.
    """
    filter: Filter = filter_for(step)[0]
    if step == cast(int64_t, 1) << 32 and not fraction:
        for n in range(count):
            dest[n] = source[n] * (1 << WEIGHT_BITS)
    # With a constant number of taps, the compiler multiplies eight at once rather than four.
    elif filter.taps == 16:
        _convolve(dest, source, fraction, step, count, filter, 16)
    elif filter.taps == 24:
        _convolve(dest, source, fraction, step, count, filter, 24)
    elif filter.taps == 32:
        _convolve(dest, source, fraction, step, count, filter, 32)
    else:
        _convolve(dest, source, fraction, step, count, filter, filter.taps)


@inline
def _convolve(
    dest: ptr[int],
    source: ptr[short],
    position: uint64_t,
    step: int64_t,
    count: int,
    filter: Filter,
    taps: int,
) -> void:
    first: ptr[short] = source + 1 - taps // 2
    for n in range(count):
        fraction: uint64_t = cast(uint32_t, position)
        phase: int = fraction * cast(uint32_t, filter.phases) >> 32
        weights: ptr[short] = filter.weights + phase * taps
        samples: ptr[short] = first + (position >> 32)
        total: int = 0
        for tap in range(taps):
            total += samples[tap] * weights[tap]
        dest[n] = total
        position += step
