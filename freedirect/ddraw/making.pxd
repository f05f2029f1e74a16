from table cimport DWORD, Request, SurfaceState

cdef SurfaceState *new_surface(Request *request, DWORD caps, DWORD caps2, int level) noexcept nogil
cdef void enrol_surface(SurfaceState *self, int size) noexcept nogil
cdef void retire_surface(SurfaceState *self) noexcept nogil
