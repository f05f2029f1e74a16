"""This module computes the depths of a triangle's pixels, as fixed-point integers."""

from cython import address as addr
from cython import cast, double, inline, int, void
from cython import pointer as ptr
from cython.cimports.c_api import DWORD
from cython.cimports.freedirect.raster.software.maths import gradient_through, log2_fixed, rounded
from cython.cimports.freedirect.raster.software.structs import (
    Gradient,
    Scratch,
    Triangle,
    TriangleSetup,
)
from cython.cimports.libc.stdint import int64_t


def set_depths(scratch: ptr[Scratch], triangle: ptr[Triangle], setup: ptr[TriangleSetup]) -> void:
    """Set the depth and depth step of each span of the triangle.

    The depths do not depend on the pipeline state, so a triangle drawn twice gets equal ones.
    """
    vertices = addr(triangle.vertices[0])
    z: Gradient = gradient_through(setup, vertices[0].z, vertices[1].z, vertices[2].z)
    # Depths are computed in 48 bits, of which a span keeps the top 32.
    unit: int = 1 << scratch.target.depth_spare_bits  # one step of the depth buffer
    scale = 281474976710656.0 - 65536.0 * unit  # 2**48, less one step
    dx, dy = _to_int64(z.dx * scale), _to_int64(z.dy * scale)
    start: int64_t = _to_int64(z.origin * scale) + (cast(int64_t, unit) << 15)
    start += dy * (scratch.rows[0].y - setup.y)
    step: DWORD = cast(DWORD, dx // 65536)  # rounded towards 0, so as not to overshoot
    for index in range(scratch.row_count):
        span = addr(scratch.rows[index])
        first: int64_t = start + dx * (span.x - setup.x)
        span.z, span.z_step = cast(DWORD, first >> 16), step
        if first >> 48:  # out of range
            span.z = 0 if first < 0 else 0xFFFFFFFF
        start += dy


@inline
def _to_int64(number: double) -> int64_t:
    if log2_fixed(number) < 51 * 256:
        return rounded(number)
    return cast(int64_t, min(max(number, -9e18), 9e18))  # a thin triangle, seen edge-on
