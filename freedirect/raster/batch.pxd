from c_api cimport DWORD, RECT, UINT_PTR, Plane, PipelineState, RenderTarget, Texture, Vertex

cdef void use_renderer(UINT_PTR renderer_address) noexcept nogil
cdef bint bind_targets(RenderTarget *colour, RenderTarget *depth) noexcept nogil
cdef void resolve(RenderTarget *target) noexcept nogil
cdef void release_target(RenderTarget *target) noexcept nogil
cdef Plane high_res_frame(RenderTarget *target) noexcept nogil
cdef void fill(RenderTarget *target, RECT rect, DWORD value, DWORD mask) noexcept nogil
cdef void invalidate_texture(Texture *texture) noexcept nogil
cdef void set_pipeline_state(PipelineState *state) noexcept nogil
cdef Vertex *next_triangle() noexcept nogil
