# This file holds the stencil test and operations, for four pixels at a time.
from c_api cimport (
    D3DSTENCILOP_DECR,
    D3DSTENCILOP_DECRSAT,
    D3DSTENCILOP_INCR,
    D3DSTENCILOP_INCRSAT,
    D3DSTENCILOP_INVERT,
    D3DSTENCILOP_REPLACE,
    D3DSTENCILOP_ZERO,
    Stencil,
)

from freedirect.pixels.vectors cimport Vector, splat
from freedirect.raster.software.lanes cimport Signed32, choose, compare_dwords


cdef inline Vector stencil_passes(Stencil *stencil, Vector values) noexcept nogil:
    return compare_dwords(stencil.test, splat(stencil.reference & stencil.mask), values & splat(stencil.mask & 255))


cdef inline Vector stencil_after(Stencil *stencil, Vector values, Vector stencil_passed, Vector depth_passed) noexcept nogil:
    """Return the new stencil values in the low bytes. Each test's result is a mask."""
    cdef Vector on_fail = splat(encode_operation(stencil.on_fail, stencil.reference))
    cdef Vector on_depth_fail = splat(encode_operation(stencil.on_depth_fail, stencil.reference))
    cdef Vector on_pass = splat(encode_operation(stencil.on_pass, stencil.reference))
    cdef Vector chosen = choose(stencil_passed, choose(depth_passed, on_pass, on_depth_fail), on_fail)
    cdef Vector changed = (values & ~<Vector> (<Signed32> chosen >> 31) ^ chosen) + (chosen >> 8)
    return choose(<Vector> (chosen >> 16 & 511 == values | 256), values, changed)


cdef inline int encode_operation(int operation, int reference) noexcept nogil:
    """Encode a stencil operation as an integer, so that each vector lane can have its own.

    From the lowest, its bytes are the bits to flip, the amount to add, and a stencil value that
    stays unchanged if bit 24 is set (for saturation). The sign bit means to start from 0.
    """
    cdef int increments = operation in (D3DSTENCILOP_INCR, D3DSTENCILOP_INCRSAT)
    cdef int decrements = operation in (D3DSTENCILOP_DECR, D3DSTENCILOP_DECRSAT)
    cdef int from_zero = operation in (D3DSTENCILOP_ZERO, D3DSTENCILOP_REPLACE)
    return (
        (operation == D3DSTENCILOP_REPLACE) * reference
        | (operation == D3DSTENCILOP_INVERT) * 0xFF
        | increments * 0x100
        | decrements * 0xFF00
        | (operation == D3DSTENCILOP_INCRSAT) * 0x1FF0000
        | (operation == D3DSTENCILOP_DECRSAT) * 0x1000000
        | from_zero << 31
    )
