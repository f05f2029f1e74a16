from c_api cimport DWORD, D3D_MAX_STAGE_STATES, DeviceState, StateBlock, SurfaceState, ViewportState

from freedirect.com.references cimport state_if_alive


cdef inline DWORD *stage_states(DeviceState *device, int stage) noexcept nogil:
    return &device.current.values.stage_states[stage * D3D_MAX_STAGE_STATES]


# Return the block that receives state changes: the block being recorded, or the device's own.
cdef inline StateBlock *writable_block(DeviceState *device) noexcept nogil:
    return device.recording if device.recording else &device.current


cdef inline SurfaceState *target_of(DeviceState *device) noexcept nogil:
    return <SurfaceState *> state_if_alive(&device.target)


cdef inline ViewportState *viewport_of(DeviceState *device) noexcept nogil:
    return <ViewportState *> state_if_alive(&device.viewport)
