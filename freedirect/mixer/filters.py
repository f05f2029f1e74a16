"""This module builds the resampler's low-pass filters: one kernel, stretched to several spans.

Over 16 frames, the response is flat within 0.1 dB up to 0.4 of the source's rate, and 70 dB down
from 0.6. A source that is faster than the output gets a wider span, which makes the same true of
the output's rate.
"""

import cython
from cython.cimports.freedirect.mixer.fixed_point import WEIGHT_BITS, shift_rounded
from cython.cimports.libc.math import M_PI, cos
from cython.cimports.libc.stdint import int64_t
from cython.cimports.table import RESAMPLER_RADIUS

# The response at each sixteenth of the sample rate, from a minimax fit that beats a windowed sinc.
FREQUENCY_RESPONSE = cython.declare(
    cython.double[12],
    [1.0, 0.99698, 1.00987, 0.99053, 1.00829, 0.99226, 1.00978,
     0.82524, 0.30252, 0.02387, -0.00002, -0.0002],
)  # fmt: skip
SPANS = cython.declare(
    cython.int[FILTER_COUNT], [MIN_SPAN, 18, 20, 24, 28, 32, 40, 48, 56, 2 * RESAMPLER_RADIUS]
)

_filters = cython.declare(Filter[FILTER_COUNT])
_weights = cython.declare(cython.short[TOTAL_WEIGHTS])


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def build_filters() -> cython.void:
    kernel: cython.int[KERNEL_POINTS]
    for point in range(KERNEL_POINTS):
        value = _kernel_at(M_PI * point / (KERNEL_POINTS - 1))
        kernel[point] = cython.cast(cython.int, value * (1 << KERNEL_BITS))
    for n in range(FILTER_COUNT):
        taps: cython.int = (SPANS[n] + TAP_ALIGNMENT - 1) // TAP_ALIGNMENT * TAP_ALIGNMENT
        _filters[n] = Filter(
            SPANS[n],
            taps,
            WEIGHTS_PER_FILTER // taps,
            cython.address(_weights[n * WEIGHTS_PER_FILTER]),
        )
        _tabulate(_filters[n], kernel)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def filter_for(step: int64_t) -> cython.pointer[Filter]:
    n: cython.int = 0
    while n < FILTER_COUNT - 1 and step * MIN_SPAN > cython.cast(int64_t, SPANS[n]) << 32:
        n += 1
    return _filters + n


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _kernel_at(angle: cython.double) -> cython.double:
    """Return the kernel for a span of 1, as a sum of cosines. Its centre is at 0, its end at pi."""
    first: cython.double = cos(angle)
    previous, current, total = 1.0, first, FREQUENCY_RESPONSE[0]
    for harmonic in range(1, cython.sizeof(FREQUENCY_RESPONSE) // cython.sizeof(total)):
        total += 2 * FREQUENCY_RESPONSE[harmonic] * current
        previous, current = current, 2 * first * current - previous
    return total


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _tabulate(filter: Filter, kernel: cython.pointer[cython.int]) -> cython.void:
    """Fill the second half of each row, and mirror it into the first half of the opposite row."""
    half: cython.int = filter.taps // 2
    frame_width: cython.int = (2 * (KERNEL_POINTS - 1) << 16) // filter.span  # in 2**-16 of a point
    scale: cython.int = (1 << 20) // filter.span
    last: cython.int = filter.phases * filter.taps - 1
    for phase in range(filter.phases):
        phase_offset: cython.int = (
            cython.cast(int64_t, frame_width) * (2 * phase + 1) // (2 * filter.phases)
        )
        distance: cython.int = frame_width - phase_offset
        for n in range(phase * filter.taps + half, (phase + 1) * filter.taps):
            value: cython.int = (
                cython.cast(int64_t, _interpolate_kernel(kernel, distance)) * scale >> 20
            )
            weight: cython.short = shift_rounded(value, KERNEL_BITS - WEIGHT_BITS)
            filter.weights[n] = filter.weights[last - n] = weight
            distance += frame_width


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _interpolate_kernel(kernel: cython.pointer[cython.int], distance: cython.int) -> cython.int:
    point: cython.int = distance >> 16
    if point >= KERNEL_POINTS - 1:
        return 0
    rise: int64_t = kernel[point + 1] - kernel[point]
    return kernel[point] + (rise * (distance & 0xFFFF) >> 16)
