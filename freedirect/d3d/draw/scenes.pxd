from c_api cimport HRESULT, RECT, DeviceState, SurfaceState, ViewportState

cdef HRESULT bind_render_target(SurfaceState *target) noexcept nogil
cdef SurfaceState *depth_buffer_of(SurfaceState *target) noexcept nogil
cdef RECT scissor_of(DeviceState *device, ViewportState *viewport, SurfaceState *target) noexcept nogil
cdef void finish_draw(DeviceState *device) noexcept nogil
