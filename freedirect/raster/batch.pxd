from table cimport DWORD, HANDLE, RECT, Plane, Recipe, Sheet, Texture, Vertex

cdef void use_renderer(HANDLE address) noexcept nogil
cdef bint aim(Sheet *colour, Sheet *depth) noexcept nogil
cdef void give_back(Sheet *sheet) noexcept nogil
cdef void drop(Sheet *sheet) noexcept nogil
cdef Plane detail(Sheet *sheet) noexcept nogil
cdef void fill(Sheet *sheet, RECT area, DWORD value, DWORD mask) noexcept nogil
cdef void forget(Texture *texture) noexcept nogil
cdef void follow(Recipe *recipe) noexcept nogil
cdef Vertex *next_triangle() noexcept nogil
