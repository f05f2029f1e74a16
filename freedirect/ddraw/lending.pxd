from table cimport DWORD, RECT, SurfaceState

cdef bint lend(SurfaceState *target, SurfaceState *depth) noexcept nogil
cdef void take_back(SurfaceState *surface) noexcept nogil
cdef void withdraw(SurfaceState *surface) noexcept nogil
cdef bint fill_by_renderer(SurfaceState *surface, RECT area, DWORD value) noexcept nogil
