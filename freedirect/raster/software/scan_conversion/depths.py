"""This module computes the depths of a triangle's pixels, as fixed-point integers."""

import cython
from cython.cimports.freedirect.raster.software.maths import (
    gradient_through,
    log2_fixed,
    rounded,
)
from cython.cimports.freedirect.raster.software.structs import (
    BLOCK_SIZE,
    Gradient,
    Scratch,
    Triangle,
    TriangleSetup,
)
from cython.cimports.libc.stdint import int64_t
from cython.cimports.table import DWORD


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def set_depths(
    scratch: cython.pointer[Scratch],
    triangle: cython.pointer[Triangle],
    setup: cython.pointer[TriangleSetup],
) -> cython.void:
    """Set the depth and depth step of each span of the triangle.

    They do not depend on the pipeline state, so a second pass over a triangle gets equal depths.
    """
    vertices = cython.address(triangle.vertices[0])
    z: Gradient = gradient_through(setup, vertices[0].z, vertices[1].z, vertices[2].z)
    # Depths are computed in 48 bits, of which a span keeps the top 32.
    unit: cython.int = 1 << scratch.target.depth_spare_bits
    scale = 281474976710656.0 - 65536.0 * unit
    dx, dy = _to_int64(z.dx * scale), _to_int64(z.dy * scale)
    start: int64_t = _to_int64(z.origin * scale) + (cython.cast(int64_t, unit) << 15)
    start += dy * (scratch.rows[0].y - setup.y)
    step: DWORD = cython.cast(DWORD, dx // 65536)  # rounded towards 0, so as not to overshoot
    set_ramp(scratch, step)
    for index in range(scratch.row_count):
        span = cython.address(scratch.rows[index])
        first: int64_t = start + dx * (span.x - setup.x)
        span.z, span.z_step = cython.cast(DWORD, first >> 16), step
        if first >> 48:
            span.z = 0 if first < 0 else 0xFFFFFFFF
        start += dy


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _to_int64(number: cython.double) -> int64_t:
    if log2_fixed(number) < 51 * 256:
        return rounded(number)
    return cython.cast(int64_t, min(max(number, -9e18), 9e18))  # a thin triangle, seen edge-on


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def set_ramp(scratch: cython.pointer[Scratch], step: DWORD) -> cython.void:
    for lane in range(BLOCK_SIZE):
        scratch.ramp.full[lane] = lane * step
        scratch.ramp.high[lane], scratch.ramp.low[lane] = (
            cython.cast(DWORD, lane * step) >> 16,
            lane * step,
        )
