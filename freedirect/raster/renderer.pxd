# This file declares the renderer interface. Its contract is in docs/renderers.md.
# `resolve` writes what was drawn to the surface's memory. `high_res_frame` returns what was drawn
# above the game's resolution, as a Plane: a 2D array of pixels.
from c_api cimport DWORD, RECT, Plane, PipelineState, RenderTarget, Texture, Vertex

cdef struct Renderer:
    # Render targets
    bint (*bind_targets)(RenderTarget *colour, RenderTarget *depth) noexcept nogil
    void (*resolve)(RenderTarget *target) noexcept nogil
    void (*release_target)(RenderTarget *target) noexcept nogil
    Plane (*high_res_frame)(RenderTarget *target) noexcept nogil
    # Drawing
    void (*fill)(RenderTarget *target, RECT rect, DWORD value, DWORD mask) noexcept nogil
    void (*draw)(PipelineState *state, Vertex *vertices, int triangles) noexcept nogil
    void (*invalidate_texture)(Texture *texture) noexcept nogil
