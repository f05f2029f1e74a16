from c_api cimport DWORD, RECT

# OpenGL 3.0 has no sampler objects, and stores this state in the texture.
cdef struct SamplerState:
    int wrap_u, wrap_v, mag_filter, min_filter, base_level
    DWORD border

cdef struct GlTexture:
    DWORD name
    SamplerState sampler
    bint is_stale
    RECT stale_rects[13]  # for each level, the texels that must be uploaded again
