from table cimport D3DMATRIX, DWORD, HRESULT, MOST_STAGE_STATES, DeviceState, StateBlock, SurfaceState, ViewportState

from freedirect.com.references cimport state_behind

cdef bint fits_target(DeviceState *device, DWORD *area) noexcept nogil
cdef HRESULT device_set_render_state(DeviceState *self, DWORD which, DWORD value, int version) noexcept nogil
cdef HRESULT device_set_transform(DeviceState *self, DWORD which, D3DMATRIX *matrix) noexcept nogil


cdef inline DWORD *stage_states(DeviceState *device, int stage) noexcept nogil:
    return &device.now.words.stages[stage * MOST_STAGE_STATES]


# Where a change goes.
cdef inline StateBlock *open_block(DeviceState *device) noexcept nogil:
    return device.recording if device.recording else &device.now


cdef inline SurfaceState *target_of(DeviceState *device) noexcept nogil:
    return <SurfaceState *> state_behind(&device.target)


cdef inline ViewportState *viewport_of(DeviceState *device) noexcept nogil:
    return <ViewportState *> state_behind(&device.viewport)
