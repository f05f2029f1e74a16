from freedirect.raster.primitives cimport PrimitiveState
from c_api cimport DWORD, SurfaceState

# The state with which the next primitives are drawn. `can_draw` is false if the scissor is empty.
cdef struct DrawState:
    PrimitiveState primitive_state
    int stage_count
    bint can_draw

# What the draw state depends on besides the device's states. A change makes it stale.
cdef struct DrawInputs:
    SurfaceState *depth_buffer
    int width
    int height
    DWORD content_ids[2]  # of each stage's decoded texture; an ID changes whenever its texture does
