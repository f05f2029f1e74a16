from c_api cimport DecodedTexture, DeviceState, PipelineState, Stage, SurfaceState

cdef int count_enabled_stages(DeviceState *device) noexcept nogil
cdef void build_stage(Stage *stage, DeviceState *device, int index, SurfaceState *surface, DecodedTexture *decoded) noexcept nogil
cdef void adjust_alpha_test_for_colour_keys(PipelineState *pipeline) noexcept nogil
