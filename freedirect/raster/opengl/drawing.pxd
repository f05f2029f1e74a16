from table cimport DWORD, RECT, Plane, Recipe, Sheet, Vertex

cdef bint aim(Sheet *colour, Sheet *depth) noexcept nogil
cdef void give_back(Sheet *sheet) noexcept nogil
cdef void drop(Sheet *sheet) noexcept nogil
cdef Plane detail(Sheet *sheet) noexcept nogil
cdef void fill(Sheet *sheet, RECT area, DWORD value, DWORD mask) noexcept nogil
cdef void draw(Recipe *recipe, Vertex *vertices, int triangles) noexcept nogil
