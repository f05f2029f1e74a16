from table cimport Decoded, DeviceState, Stage, SurfaceState

cdef int stages_in_use(DeviceState *device) noexcept nogil
cdef void write_stage(Stage *stage, DeviceState *device, int index, SurfaceState *surface, Decoded *copy) noexcept nogil
