from c_api cimport D3DCMP_ALWAYS, DWORD, DeviceState, Fog, PipelineState, SurfaceState

from freedirect.raster.primitives cimport PrimitiveState

cdef Fog make_fog(DWORD mode, DWORD *parameters, float empty_range_scale) noexcept nogil
cdef void build_pipeline_state(PipelineState *pipeline, DeviceState *device, SurfaceState *depth_buffer) noexcept nogil
cdef void build_primitive_state(PrimitiveState *primitive_state, DeviceState *device, int stage_count) noexcept nogil


# Return `value` if it is valid, or else `default_value`. Direct3D's enumerations begin at 1.
cdef inline int enum_or_default(DWORD value, DWORD last, int default_value) noexcept nogil:
    return value if 1 <= value <= last else default_value


cdef inline int valid_comparison(DWORD value) noexcept nogil:
    return enum_or_default(value, D3DCMP_ALWAYS, D3DCMP_ALWAYS)
