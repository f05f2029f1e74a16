from table cimport DWORD, Recipe, Texture

# OpenGL 3.0 keeps these with the texture.
cdef struct Sampling:
    int wrap_u, wrap_v, larger, smaller, first_level
    DWORD border

cdef struct Copy:
    DWORD name
    Sampling sampling

cdef bint bind_stages(Recipe *recipe) noexcept nogil
cdef void bind_aside(DWORD name) noexcept nogil
cdef void forget(Texture *texture) noexcept nogil
