# This file declares the renderer interface. Its contract is in docs/renderers.md.
from table cimport DWORD, RECT, Plane, Recipe, Sheet, Texture, Vertex

cdef struct Renderer:
    # Render targets
    bint (*aim)(Sheet *colour, Sheet *depth) noexcept nogil
    void (*give_back)(Sheet *target) noexcept nogil
    void (*drop)(Sheet *target) noexcept nogil
    Plane (*detail)(Sheet *target) noexcept nogil
    # Drawing
    void (*fill)(Sheet *target, RECT rect, DWORD value, DWORD mask) noexcept nogil
    void (*draw)(Recipe *state, Vertex *vertices, int triangles) noexcept nogil
    void (*forget)(Texture *texture) noexcept nogil
