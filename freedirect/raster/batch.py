"""This module forwards calls to the current renderer, and batches triangles.

A batch is flushed when it is full, when the state changes, and before any other call that could
affect its triangles. To resolve a target is to write what was drawn to its surface's memory. A
high-resolution frame is what was drawn, above the game's resolution. See docs/renderers.md.
"""

from cython import NULL, bint, cast, declare, int, sizeof, void
from cython import address as addr
from cython import pointer as ptr
from cython.cimports.c_api import (
    DWORD,
    RECT,
    UINT_PTR,
    PipelineState,
    Plane,
    RenderTarget,
    Texture,
    Vertex,
)
from cython.cimports.freedirect.raster.renderer import Renderer
from cython.cimports.libc.string import memcmp

_renderer = declare(ptr[Renderer], NULL)
_colour = declare(ptr[RenderTarget], NULL)
_depth = declare(ptr[RenderTarget], NULL)
_state = declare(PipelineState)
_vertices = declare(Vertex[3 * 512])
_triangle_count = declare(int, 0)


def use_renderer(renderer_address: UINT_PTR) -> void:
    global _renderer
    _renderer = cast(ptr[Renderer], renderer_address)


def bind_targets(colour: ptr[RenderTarget], depth: ptr[RenderTarget]) -> bint:
    global _colour, _depth
    if (
        colour == _colour
        and depth == _depth
        and colour.needs_resolve
        and (not depth or depth.needs_resolve)
    ):
        return True
    _flush()
    if _colour != colour:
        resolve(_colour)
    if _depth != depth:
        resolve(_depth)
    if not _renderer.bind_targets(colour, depth):
        return False
    _colour, _depth = colour, depth
    colour.needs_resolve = True
    if depth:
        depth.needs_resolve = True
    return True


def resolve(target: ptr[RenderTarget]) -> void:
    if target and target.needs_resolve:
        _flush()
        _renderer.resolve(target)
        target.needs_resolve = False


def release_target(target: ptr[RenderTarget]) -> void:
    global _colour, _depth
    if target in (_colour, _depth):
        resolve(_colour)
        resolve(_depth)
        _colour = _depth = NULL
    if target.renderer_data:
        _renderer.release_target(target)
        target.renderer_data = NULL


def high_res_frame(target: ptr[RenderTarget]) -> Plane:
    return _renderer.high_res_frame(target) if target.renderer_data else Plane(NULL, 0, 0, 0, 0)


def fill(target: ptr[RenderTarget], rect: RECT, value: DWORD, mask: DWORD) -> void:
    _flush()
    _renderer.fill(target, rect, value, mask)


def invalidate_texture(texture: ptr[Texture]) -> void:
    _flush()
    _renderer.invalidate_texture(texture)


def invalidate_texture_rects(texture: ptr[Texture], rects: ptr[RECT]) -> void:
    """Announce that one rectangle of each level is about to change. A rectangle may be empty."""
    texture.dirty_rects = rects
    invalidate_texture(texture)
    texture.dirty_rects = NULL


def set_pipeline_state(state: ptr[PipelineState]) -> void:
    """Set the pipeline state for the triangles that are queued from now on."""
    global _state
    if memcmp(state, addr(_state), sizeof(PipelineState)):
        _flush()
        _state = state[0]


def next_triangle() -> ptr[Vertex]:
    """Queue a triangle, and return its three vertices for the caller to fill in."""
    global _triangle_count
    if (_triangle_count + 1) * 3 * sizeof(Vertex) > sizeof(_vertices):
        _flush()
    _triangle_count += 1
    return addr(_vertices[3 * _triangle_count - 3])


def _flush() -> void:
    global _triangle_count
    count, _triangle_count = _triangle_count, 0
    if count:
        _renderer.draw(addr(_state), _vertices, count)
