"""The resampler's low-pass filters: one curve, stretched to several spans.

Over 16 frames, it is flat within 0.1 dB up to 0.4 of the source's rate, and 70 dB down from 0.6.
A source that is faster than the output gets a span that makes this true of the output's rate.
"""

import cython
from cython.cimports.freedirect.mixer.levels import WEIGHT_BITS, rounded
from cython.cimports.libc.math import M_PI, cos
from cython.cimports.libc.stdint import int64_t
from cython.cimports.table import FRAMES_AROUND

# The response at each sixteenth of the rate, from a minimax fit. It beats a windowed sinc.
RESPONSE = cython.declare(
    cython.double[12],
    [1.0, 0.99698, 1.00987, 0.99053, 1.00829, 0.99226, 1.00978,
     0.82524, 0.30252, 0.02387, -0.00002, -0.0002],
)  # fmt: skip
SPANS = cython.declare(
    cython.int[FILTERS], [NARROWEST, 18, 20, 24, 28, 32, 40, 48, 56, 2 * FRAMES_AROUND]
)

_filters = cython.declare(Filter[FILTERS])
_weights = cython.declare(cython.short[WEIGHTS])


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def build_filters() -> cython.void:
    curve: cython.int[KNOTS]
    for knot in range(KNOTS):
        height = _curve_at(M_PI * knot / (KNOTS - 1))
        curve[knot] = cython.cast(cython.int, height * (1 << CURVE_BITS))
    for n in range(FILTERS):
        taps: cython.int = (SPANS[n] + VECTOR - 1) // VECTOR * VECTOR
        _filters[n] = Filter(SPANS[n], taps, ROOM // taps, cython.address(_weights[n * ROOM]))
        _tabulate(_filters[n], curve)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def filter_for(step: int64_t) -> cython.pointer[Filter]:
    n: cython.int = 0
    while n < FILTERS - 1 and step * NARROWEST > cython.cast(int64_t, SPANS[n]) << 32:
        n += 1
    return _filters + n


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _curve_at(angle: cython.double) -> cython.double:
    """The height over a span of 1, from the middle at 0 to the end at pi: a sum of cosines."""
    first: cython.double = cos(angle)
    previous, current, total = 1.0, first, RESPONSE[0]
    for harmonic in range(1, cython.sizeof(RESPONSE) // cython.sizeof(total)):
        total += 2 * RESPONSE[harmonic] * current
        previous, current = current, 2 * first * current - previous
    return total


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _tabulate(filter: Filter, curve: cython.pointer[cython.int]) -> cython.void:
    """Fill the later half of each row. Read backwards, that is the earlier half of another."""
    half: cython.int = filter.taps // 2
    frame: cython.int = (2 * (KNOTS - 1) << 16) // filter.span  # in 2**-16 of a knot
    scale: cython.int = (1 << 20) // filter.span
    last: cython.int = filter.phases * filter.taps - 1
    for phase in range(filter.phases):
        past: cython.int = cython.cast(int64_t, frame) * (2 * phase + 1) // (2 * filter.phases)
        distance: cython.int = frame - past
        for n in range(phase * filter.taps + half, (phase + 1) * filter.taps):
            height: cython.int = cython.cast(int64_t, _between_knots(curve, distance)) * scale >> 20
            weight: cython.short = rounded(height, CURVE_BITS - WEIGHT_BITS)
            filter.weights[n] = filter.weights[last - n] = weight
            distance += frame


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _between_knots(curve: cython.pointer[cython.int], distance: cython.int) -> cython.int:
    knot: cython.int = distance >> 16
    if knot >= KNOTS - 1:
        return 0
    rise: int64_t = curve[knot + 1] - curve[knot]
    return curve[knot] + (rise * (distance & 0xFFFF) >> 16)
