# The renderer interface. docs/renderers.md is its contract, and api/raster.py has its structs.
from table cimport DWORD, RECT, Plane, Recipe, Sheet, Texture, Vertex

cdef struct Renderer:
    # Surface
    bint (*aim)(Sheet *colour, Sheet *depth) noexcept nogil
    void (*give_back)(Sheet *sheet) noexcept nogil
    void (*drop)(Sheet *sheet) noexcept nogil
    Plane (*detail)(Sheet *sheet) noexcept nogil
    # Rasterizer
    void (*fill)(Sheet *sheet, RECT area, DWORD value, DWORD mask) noexcept nogil
    void (*draw)(Recipe *recipe, Vertex *vertices, int triangles) noexcept nogil
    void (*forget)(Texture *texture) noexcept nogil
