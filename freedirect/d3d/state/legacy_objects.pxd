from c_api cimport HRESULT, DeviceState, InterfaceHandle

cdef HRESULT device_set_current_viewport(DeviceState *self, InterfaceHandle *viewport) noexcept nogil
