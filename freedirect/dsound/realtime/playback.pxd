from c_api cimport DWORD, BufferState

cdef bint start_buffer(BufferState *buffer, bint looping) noexcept nogil
cdef void stop_buffer(BufferState *buffer) noexcept nogil
cdef void seek_buffer(BufferState *buffer, DWORD offset) noexcept nogil
cdef void get_cursors(BufferState *buffer, DWORD *play, DWORD *write) noexcept nogil
cdef void apply_committed_3d(BufferState *buffer) noexcept nogil
cdef void invalidate_voices() noexcept nogil
