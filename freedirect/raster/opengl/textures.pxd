from c_api cimport DWORD, PipelineState, Texture

# OpenGL 3.0 has no sampler objects, and stores this state in the texture.
cdef struct SamplerState:
    int wrap_u, wrap_v, mag_filter, min_filter, base_level
    DWORD border

cdef struct GlTexture:
    DWORD name
    SamplerState sampler

cdef bint bind_stages(PipelineState *state) noexcept nogil
cdef void bind_to_spare_unit(DWORD name) noexcept nogil
cdef void invalidate_texture(Texture *texture) noexcept nogil
