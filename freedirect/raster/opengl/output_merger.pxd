from c_api cimport DWORD, RECT, PipelineState

cdef void set_draw_state(PipelineState *state, RECT scissor, bint has_alpha) noexcept nogil
cdef void set_clear_state(RECT rect, DWORD stencil_mask) noexcept nogil
cdef void invalidate() noexcept nogil
