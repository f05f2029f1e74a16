# The stencil's test and operations, without branches, for a loop that becomes vectors.
from table cimport (
    D3DSTENCILOP_DECR,
    D3DSTENCILOP_DECRSAT,
    D3DSTENCILOP_INCR,
    D3DSTENCILOP_INCRSAT,
    D3DSTENCILOP_INVERT,
    D3DSTENCILOP_REPLACE,
    D3DSTENCILOP_ZERO,
    Stencil,
)

from freedirect.raster.software.reckoning cimport passes


cdef inline int stencil_passes(Stencil *stencil, int value) noexcept nogil:
    cdef int reference = stencil.reference & stencil.mask
    value &= stencil.mask
    return passes(stencil.test, reference < value, reference > value)


cdef inline int stencil_after(Stencil *stencil, int value, int allowed, int near) noexcept nogil:
    """The last two are the results of the stencil and depth tests."""
    cdef int on_fail = formula(stencil.on_fail, stencil.reference)
    cdef int on_depth_fail = formula(stencil.on_depth_fail, stencil.reference)
    cdef int on_pass = formula(stencil.on_pass, stencil.reference)
    cdef int chosen = on_fail & ~allowed | (on_depth_fail & ~near | on_pass & near) & allowed
    cdef int changed = (value & ~(chosen >> 31) ^ chosen) + (chosen >> 8)
    return value if chosen >> 16 & 511 == value | 256 else changed


cdef inline int formula(int operation, int reference) noexcept nogil:
    """An operation as a number, so that each pixel of a vector can have its own.

    From the lowest, its bytes are the bits to flip, what to add, and a value that is left alone if
    bit 24 is set. The sign says to start from 0.
    """
    cdef int up = operation in (D3DSTENCILOP_INCR, D3DSTENCILOP_INCRSAT)
    cdef int down = operation in (D3DSTENCILOP_DECR, D3DSTENCILOP_DECRSAT)
    cdef int from_zero = operation in (D3DSTENCILOP_ZERO, D3DSTENCILOP_REPLACE)
    return (
        (operation == D3DSTENCILOP_REPLACE) * reference
        | (operation == D3DSTENCILOP_INVERT) * 0xFF
        | up * 0x100
        | down * 0xFF00
        | (operation == D3DSTENCILOP_INCRSAT) * 0x1FF0000
        | (operation == D3DSTENCILOP_DECRSAT) * 0x1000000
        | from_zero << 31
    )
