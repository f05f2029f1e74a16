from c_api cimport BOOL, D3DKMT_DESTROYDCFROMMEMORY, DWORD, HANDLE, RECT, UINT_PTR, MemoryDc, Plane, GdiCall

cdef bint init_memory_dc(MemoryDc *memory_dc, Plane plane, DWORD format, DWORD *palette) noexcept nogil
cdef bint memory_dc_matches(MemoryDc *memory_dc, Plane plane, DWORD format, DWORD *palette) noexcept nogil
cdef void close_memory_dc(D3DKMT_DESTROYDCFROMMEMORY *memory) noexcept nogil
cdef bint scale_dc(HANDLE dc, HANDLE window) noexcept nogil
cdef RECT take_drawn_bounds(HANDLE dc) noexcept nogil
cdef BOOL begin_gdi_call(GdiCall *call, HANDLE dc, HANDLE source, UINT_PTR caller) noexcept nogil
cdef void end_gdi_call(GdiCall *call) noexcept nogil
