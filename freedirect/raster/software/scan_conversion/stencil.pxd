# This file holds the stencil test and operations, without branches so that loops vectorise.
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

from freedirect.raster.software.maths cimport comparison_mask


cdef inline int stencil_passes(Stencil *stencil, int value) noexcept nogil:
    cdef int reference = stencil.reference & stencil.mask
    value &= stencil.mask
    return comparison_mask(stencil.test, reference < value, reference > value)


cdef inline int stencil_after(Stencil *stencil, int value, int stencil_passed, int depth_passed) noexcept nogil:
    """Return the new stencil value. Each test's result is a mask of all ones or all zeros."""
    cdef int on_fail = encode_operation(stencil.on_fail, stencil.reference)
    cdef int on_depth_fail = encode_operation(stencil.on_depth_fail, stencil.reference)
    cdef int on_pass = encode_operation(stencil.on_pass, stencil.reference)
    cdef int chosen = on_fail & ~stencil_passed | (on_depth_fail & ~depth_passed | on_pass & depth_passed) & stencil_passed
    cdef int changed = (value & ~(chosen >> 31) ^ chosen) + (chosen >> 8)
    return value if chosen >> 16 & 511 == value | 256 else changed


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
