from c_api cimport D3DRECT, DeviceState, ExecuteBufferState

# `pick_rect` is null unless the triangles are picked instead of drawn.
cdef struct Execution:
    DeviceState *device
    ExecuteBufferState *buffer
    D3DRECT *pick_rect
