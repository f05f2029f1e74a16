from libc.stdint cimport uint16_t, uint32_t
from c_api cimport DWORD, Stencil

ctypedef fused DepthPixel:
    uint16_t
    uint32_t

# This is a local copy of the test's state, so the compiler knows that no store can change it.
cdef struct DepthTest:
    int test  # D3DCMP
    int spare_bits  # 32 minus the number of depth bits
    DWORD mask
    DWORD write_mask
    bint late  # the test runs after shading
    Stencil stencil
