from table cimport DWORD, HRESULT, DeviceState

cdef bint is_retired(DWORD which) noexcept nogil
cdef bint translate(DeviceState *device, DWORD which, DWORD value) noexcept nogil
cdef HRESULT device_set_light_state(DeviceState *self, DWORD which, DWORD value) noexcept nogil
