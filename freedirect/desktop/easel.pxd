from table cimport BOOL, D3DKMT_DESTROYDCFROMMEMORY, DWORD, HANDLE, RECT, Easel, Plane, Stroke

cdef bint set_up_easel(Easel *memory_dc, Plane plane, DWORD format, DWORD *palette) noexcept nogil
cdef bint easel_fits(Easel *memory_dc, Plane plane, DWORD format, DWORD *palette) noexcept nogil
cdef void close_memory_dc(D3DKMT_DESTROYDCFROMMEMORY *memory) noexcept nogil
cdef bint magnify(HANDLE dc, HANDLE window) noexcept nogil
cdef RECT drawn_area(HANDLE dc) noexcept nogil
cdef BOOL stroke_begin(Stroke *call, HANDLE dc, HANDLE source, HANDLE caller) noexcept nogil
cdef void stroke_end(Stroke *call) noexcept nogil
