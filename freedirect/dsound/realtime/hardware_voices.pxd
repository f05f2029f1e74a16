from c_api cimport DWORD, HRESULT, BufferState

cdef HRESULT locate_buffer(BufferState *buffer, DWORD flags) noexcept nogil
