from table cimport HRESULT, DeviceState

from freedirect.raster.primitives cimport PrimitiveState

# The state with which the next primitives are drawn. `visible` is false if the scissor is empty.
cdef struct DrawState:
    PrimitiveState primitive_state
    int stage_count
    bint visible

cdef HRESULT prepare_draw(DeviceState *device, DrawState **draw_state) noexcept nogil
