from c_api cimport D3DMATRIX, DWORD, HRESULT, D3D_MAX_STAGE_STATES, DeviceState, StateBlock, SurfaceState, ViewportState

from freedirect.com.references cimport state_if_alive

cdef bint is_inside_target(DeviceState *device, DWORD *xywh) noexcept nogil
cdef HRESULT device_set_render_state(DeviceState *self, DWORD state, DWORD value, int version) noexcept nogil
cdef HRESULT device_set_transform(DeviceState *self, DWORD transform, D3DMATRIX *matrix) noexcept nogil


cdef inline DWORD *stage_states(DeviceState *device, int stage) noexcept nogil:
    return &device.current.values.stage_states[stage * D3D_MAX_STAGE_STATES]


# Return the block that receives state changes: the block being recorded, or the device's own.
cdef inline StateBlock *writable_block(DeviceState *device) noexcept nogil:
    return device.recording if device.recording else &device.current


cdef inline SurfaceState *target_of(DeviceState *device) noexcept nogil:
    return <SurfaceState *> state_if_alive(&device.target)


cdef inline ViewportState *viewport_of(DeviceState *device) noexcept nogil:
    return <ViewportState *> state_if_alive(&device.viewport)
