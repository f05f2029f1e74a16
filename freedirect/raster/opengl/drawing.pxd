from table cimport DWORD, RECT, Plane, Recipe, Sheet, Vertex

cdef bint aim(Sheet *colour, Sheet *depth) noexcept nogil
cdef void give_back(Sheet *target) noexcept nogil
cdef void drop(Sheet *target) noexcept nogil
cdef Plane detail(Sheet *target) noexcept nogil
cdef void fill(Sheet *target, RECT rect, DWORD value, DWORD mask) noexcept nogil
cdef void draw(Recipe *state, Vertex *vertices, int triangles) noexcept nogil
