from table cimport DWORD, RECT, Recipe

cdef void for_drawing(Recipe *recipe, RECT scissor, bint has_alpha) noexcept nogil
cdef void for_clearing(RECT area, DWORD stencil_mask) noexcept nogil
cdef void unsettle() noexcept nogil
