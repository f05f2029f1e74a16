from c_api cimport D3DVECTOR, BufferState

cdef void update_voice(BufferState *buffer) noexcept nogil
cdef bint are_independent(D3DVECTOR a, D3DVECTOR b) noexcept nogil
