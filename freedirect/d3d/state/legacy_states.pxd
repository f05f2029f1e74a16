from c_api cimport DWORD, HRESULT, DeviceState

cdef bint is_legacy_render_state(DWORD state) noexcept nogil
cdef bint translate_render_state(DeviceState *device, DWORD state, DWORD value) noexcept nogil
cdef HRESULT device_set_light_state(DeviceState *self, DWORD state, DWORD value) noexcept nogil
