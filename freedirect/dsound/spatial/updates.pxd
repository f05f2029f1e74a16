from c_api cimport DWORD, HRESULT, BufferState

cdef HRESULT change_source(BufferState *self, void *field, void *values, int size, DWORD apply) noexcept nogil
cdef HRESULT change_listener(BufferState *self, void *field, void *values, int size, DWORD apply) noexcept nogil
