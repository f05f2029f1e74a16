"""The depths of a triangle's pixels, in whole numbers."""

import cython
from cython.cimports.freedirect.raster.software.reckoning import logarithm, rounded, slope
from cython.cimports.freedirect.raster.software.work import BLOCK, Bench, Shape, Slope, Triangle
from cython.cimports.libc.stdint import int64_t
from cython.cimports.table import DWORD


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def set_depths(
    bench: cython.pointer[Bench], triangle: cython.pointer[Triangle], shape: cython.pointer[Shape]
) -> cython.void:
    """Of the rows. They do not depend on the recipe, so a second pass finds them equal."""
    vertices = cython.address(triangle.vertices[0])
    z: Slope = slope(shape, vertices[0].z, vertices[1].z, vertices[2].z)
    # In 48 bits, of which a span keeps the top 32.
    unit: cython.int = 1 << bench.target.depth_spare
    scale = 281474976710656.0 - 65536.0 * unit
    across, down = _whole(z.across * scale), _whole(z.down * scale)
    start: int64_t = _whole(z.at * scale) + (cython.cast(int64_t, unit) << 15)
    start += down * (bench.rows[0].y - shape.y)
    step: DWORD = cython.cast(DWORD, across // 65536)  # towards 0, so that it never overshoots
    set_ramp(bench, step)
    for index in range(bench.row_count):
        span = cython.address(bench.rows[index])
        first: int64_t = start + across * (span.x - shape.x)
        span.z, span.z_step = cython.cast(DWORD, first >> 16), step
        if first >> 48:
            span.z = 0 if first < 0 else 0xFFFFFFFF
        start += down


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _whole(number: cython.double) -> int64_t:
    if logarithm(number) < 51 * 256:
        return rounded(number)
    return cython.cast(int64_t, min(max(number, -9e18), 9e18))  # a sliver, seen from its edge


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def set_ramp(bench: cython.pointer[Bench], step: DWORD) -> cython.void:
    for lane in range(BLOCK):
        bench.ramp.whole[lane] = lane * step
        bench.ramp.high[lane], bench.ramp.low[lane] = (
            cython.cast(DWORD, lane * step) >> 16,
            lane * step,
        )
