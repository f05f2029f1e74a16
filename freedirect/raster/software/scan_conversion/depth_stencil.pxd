from c_api cimport DWORD, Plane, Stencil

# This is a local copy of the test's state, so the compiler knows that no store can change it.
cdef struct DepthTest:
    Plane plane
    int pixel_size
    int test  # D3DCMP
    int spare_bits  # 32 minus the number of depth bits
    DWORD mask
    DWORD write_mask
    bint late  # the test runs after shading
    bint uses_stencil
    Stencil stencil
