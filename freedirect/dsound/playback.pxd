from table cimport DWORD, BufferState

cdef bint begin(BufferState *buffer, bint looping) noexcept nogil
cdef void halt(BufferState *buffer) noexcept nogil
cdef void move_to(BufferState *buffer, DWORD offset) noexcept nogil
cdef void cursors(BufferState *buffer, DWORD *play, DWORD *write) noexcept nogil
cdef void follow_commits(BufferState *buffer) noexcept nogil
cdef void retune_all() noexcept nogil
