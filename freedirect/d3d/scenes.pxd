from table cimport HRESULT, RECT, DeviceState, SurfaceState, ViewportState

cdef HRESULT aim_at(SurfaceState *target) noexcept nogil
cdef SurfaceState *depth_of(SurfaceState *target) noexcept nogil
cdef RECT scissor_of(DeviceState *device, ViewportState *viewport, SurfaceState *target) noexcept nogil
cdef void put_down(DeviceState *device) noexcept nogil
