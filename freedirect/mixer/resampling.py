"""This module resamples one channel with a polyphase filter."""

from cython import cast, declare, inline, int, short, size_t, void
from cython import pointer as ptr
from cython.cimports.freedirect.mixer.filters import (
    TAP_ALIGNMENT,
    WEIGHTS_PER_FILTER,
    Filter,
    filter_for,
)
from cython.cimports.freedirect.mixer.fixed_point import WEIGHT_BITS
from cython.cimports.freedirect.mixer.lanes import (
    LANES,
    Ints,
    add_neighbours,
    add_products,
    make_ints,
)
from cython.cimports.libc.stdint import int64_t, uint32_t, uint64_t


def resample(
    dest: ptr[int], source: ptr[short], fraction: uint32_t, step: int64_t, count: int
) -> void:
    """Resample from `fraction` past `source`, reading RESAMPLER_RADIUS samples either way at most.

    `fraction` and `step` are in 2**-32 of a sample. `count` is a multiple of LANES.
    """
    filter: Filter = filter_for(step)[0]
    if step == cast(int64_t, 1) << 32 and not fraction:
        for n in range(count):
            dest[n] = source[n] * (1 << WEIGHT_BITS)
    # With a constant number of taps, the compiler unrolls the loop over them.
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
    sums = declare(Ints[LANES])
    for group in range(count // LANES):
        for lane in range(LANES):
            fraction: uint64_t = cast(uint32_t, position)
            phase: uint32_t = fraction * cast(uint32_t, WEIGHTS_PER_FILTER // taps) >> 32
            weights: ptr[short] = filter.weights + cast(size_t, phase) * taps
            sums[lane] = _partial_sums(first + (position >> 32), weights, taps)
            position += step
        cast(ptr[Ints], dest)[group] = add_neighbours(
            add_neighbours(sums[0], sums[1]), add_neighbours(sums[2], sums[3])
        )


@inline
def _partial_sums(samples: ptr[short], weights: ptr[short], taps: int) -> Ints:
    sums: Ints = make_ints(0, 0, 0, 0)
    for n in range(taps // TAP_ALIGNMENT):
        sums = add_products(sums, samples + n * TAP_ALIGNMENT, weights + n * TAP_ALIGNMENT)
    return sums
