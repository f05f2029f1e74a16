from table cimport D3DMATRIX, DWORD, HRESULT, MOST_STAGE_STATES, DeviceState, InterfaceHandle, StateBlock

cdef void bind(DeviceState *device, DWORD stage, InterfaceHandle *texture) noexcept nogil
cdef HRESULT device_set_render_state(DeviceState *self, DWORD which, DWORD value, int version) noexcept nogil
cdef HRESULT device_set_transform(DeviceState *self, DWORD which, D3DMATRIX *matrix) noexcept nogil


cdef inline DWORD *stage_states(DeviceState *device, int stage) noexcept nogil:
    return &device.now.words.stages[stage * MOST_STAGE_STATES]


# Where a change goes.
cdef inline StateBlock *open_block(DeviceState *device) noexcept nogil:
    return device.recording if device.recording else &device.now
