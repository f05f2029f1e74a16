from table cimport DWORD, HANDLE, RECT, Plane, Recipe, Sheet, Texture, Vertex

cdef void use_renderer(HANDLE renderer_address) noexcept nogil
cdef bint aim(Sheet *colour, Sheet *depth) noexcept nogil
cdef void give_back(Sheet *target) noexcept nogil
cdef void drop(Sheet *target) noexcept nogil
cdef Plane detail(Sheet *target) noexcept nogil
cdef void fill(Sheet *target, RECT rect, DWORD value, DWORD mask) noexcept nogil
cdef void forget(Texture *texture) noexcept nogil
cdef void follow(Recipe *state) noexcept nogil
cdef Vertex *next_triangle() noexcept nogil
