from table cimport D3DVECTOR, BufferState

cdef void tune(BufferState *buffer) noexcept nogil
cdef bint points_apart(D3DVECTOR a, D3DVECTOR b) noexcept nogil
