from table cimport Decoded, DeviceState, Recipe, Stage, SurfaceState

cdef int stages_in_use(DeviceState *device) noexcept nogil
cdef void write_stage(Stage *stage, DeviceState *device, int index, SurfaceState *surface, Decoded *copy) noexcept nogil
cdef void see_through_keys(Recipe *recipe) noexcept nogil
