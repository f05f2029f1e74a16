from table cimport Decoded, DeviceState, Recipe, Stage, SurfaceState

cdef int count_enabled_stages(DeviceState *device) noexcept nogil
cdef void build_stage(Stage *stage, DeviceState *device, int index, SurfaceState *surface, Decoded *cached) noexcept nogil
cdef void adjust_alpha_test_for_keys(Recipe *pipeline) noexcept nogil
