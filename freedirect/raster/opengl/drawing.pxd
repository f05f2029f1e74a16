from c_api cimport DWORD, RECT, Plane, PipelineState, RenderTarget, Vertex

cdef bint bind_targets(RenderTarget *colour, RenderTarget *depth) noexcept nogil
cdef void resolve(RenderTarget *target) noexcept nogil
cdef void release_target(RenderTarget *target) noexcept nogil
cdef Plane high_res_frame(RenderTarget *target) noexcept nogil
cdef void fill(RenderTarget *target, RECT rect, DWORD value, DWORD mask) noexcept nogil
cdef void draw(PipelineState *state, Vertex *vertices, int triangles) noexcept nogil
