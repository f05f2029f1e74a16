"""This module builds the resampler's low-pass filters: one kernel, stretched to several spans.

Over 16 sample frames, the response is flat within 0.1 dB up to 0.4 of the source's rate, and
70 dB down from 0.6. A source that is faster than the output gets a wider span (filter length),
which makes the same true of the output's rate.
"""

from cython import address as addr
from cython import cast, declare, double, inline, int, short, sizeof, void
from cython import pointer as ptr
from cython.cimports.c_api import RESAMPLER_RADIUS
from cython.cimports.freedirect.mixer.filters import (
    FILTER_COUNT,
    KERNEL_BITS,
    KERNEL_POINTS,
    MIN_SPAN,
    TAP_ALIGNMENT,
    TOTAL_WEIGHTS,
    WEIGHTS_PER_FILTER,
    Filter,
)
from cython.cimports.freedirect.mixer.fixed_point import WEIGHT_BITS, shift_rounded
from cython.cimports.libc.math import M_PI, cos
from cython.cimports.libc.stdint import int64_t

# The response at each sixteenth of the sample rate, from a minimax fit that beats a windowed sinc.
FREQUENCY_RESPONSE = declare(
    double[12],
    [1.0, 0.99698, 1.00987, 0.99053, 1.00829, 0.99226, 1.00978,
     0.82524, 0.30252, 0.02387, -0.00002, -0.0002],
)  # fmt: skip
SPANS = declare(int[FILTER_COUNT], [MIN_SPAN, 18, 20, 24, 28, 32, 40, 48, 56, 2 * RESAMPLER_RADIUS])

_filters = declare(Filter[FILTER_COUNT])
_weights = declare(short[TOTAL_WEIGHTS])


def build_filters() -> void:
    kernel = declare(int[KERNEL_POINTS])
    for point in range(KERNEL_POINTS):
        value = _kernel_at(M_PI * point / (KERNEL_POINTS - 1))
        kernel[point] = cast(int, value * (1 << KERNEL_BITS))
    for n in range(FILTER_COUNT):
        taps: int = (SPANS[n] + TAP_ALIGNMENT - 1) // TAP_ALIGNMENT * TAP_ALIGNMENT
        _filters[n] = Filter(
            SPANS[n], taps, WEIGHTS_PER_FILTER // taps, addr(_weights[n * WEIGHTS_PER_FILTER])
        )
        _tabulate(_filters[n], kernel)


def filter_for(step: int64_t) -> ptr[Filter]:
    """Return the narrowest filter for `step`: source frames per output frame, times 2**32."""
    n: int = 0
    while n < FILTER_COUNT - 1 and step * MIN_SPAN > cast(int64_t, SPANS[n]) << 32:
        n += 1
    return _filters + n


def _kernel_at(angle: double) -> double:
    """Return the kernel for a span of 1, as a sum of cosines. Its centre is at 0, its end at pi."""
    cosine: double = cos(angle)
    previous, current, total = 1.0, cosine, FREQUENCY_RESPONSE[0]
    for harmonic in range(1, sizeof(FREQUENCY_RESPONSE) // sizeof(total)):
        total += 2 * FREQUENCY_RESPONSE[harmonic] * current
        previous, current = current, 2 * cosine * current - previous  # Chebyshev's recurrence
    return total


def _tabulate(filter: Filter, kernel: ptr[int]) -> void:
    """Fill the second half of each phase's weights, and mirror it into the opposite phase."""
    half: int = filter.taps // 2
    frame_width: int = (2 * (KERNEL_POINTS - 1) << 16) // filter.span  # in 2**-16 of a point
    scale: int = (1 << 20) // filter.span
    last: int = filter.phases * filter.taps - 1
    for phase in range(filter.phases):
        phase_offset: int = cast(int64_t, frame_width) * (2 * phase + 1) // (2 * filter.phases)
        distance: int = frame_width - phase_offset
        for n in range(phase * filter.taps + half, (phase + 1) * filter.taps):
            value: int = cast(int64_t, _interpolate_kernel(kernel, distance)) * scale >> 20
            weight: short = shift_rounded(value, KERNEL_BITS - WEIGHT_BITS)
            filter.weights[n] = filter.weights[last - n] = weight
            distance += frame_width


@inline
def _interpolate_kernel(kernel: ptr[int], distance: int) -> int:
    point: int = distance >> 16
    if point >= KERNEL_POINTS - 1:
        return 0
    rise: int64_t = kernel[point + 1] - kernel[point]
    return kernel[point] + (rise * (distance & 0xFFFF) >> 16)
