"""This module forwards calls to the current renderer, and batches triangles.

A batch is flushed when it is full, when the state changes, and before any other call that could
affect its triangles. docs/renderers.md describes each call.
"""

import cython
from cython.cimports.freedirect.raster.renderer import Renderer
from cython.cimports.libc.string import memcmp
from cython.cimports.table import (
    DWORD,
    HANDLE,
    RECT,
    PipelineState,
    Plane,
    RenderTarget,
    Texture,
    Vertex,
)

_renderer = cython.declare(cython.pointer[Renderer], cython.NULL)
_colour = cython.declare(cython.pointer[RenderTarget], cython.NULL)
_depth = cython.declare(cython.pointer[RenderTarget], cython.NULL)
_state = cython.declare(PipelineState)
_vertices = cython.declare(Vertex[3 * 512])
_count = cython.declare(cython.int, 0)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def use_renderer(renderer_address: HANDLE) -> cython.void:
    global _renderer
    _renderer = cython.cast(cython.pointer[Renderer], renderer_address)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def bind_targets(
    colour: cython.pointer[RenderTarget], depth: cython.pointer[RenderTarget]
) -> cython.bint:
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


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def resolve(target: cython.pointer[RenderTarget]) -> cython.void:
    if target and target.needs_resolve:
        _flush()
        _renderer.resolve(target)
        target.needs_resolve = False


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def release_target(target: cython.pointer[RenderTarget]) -> cython.void:
    global _colour, _depth
    if target in (_colour, _depth):
        resolve(_colour)
        resolve(_depth)
        _colour = _depth = cython.NULL
    if target.renderer_data:
        _renderer.release_target(target)
        target.renderer_data = cython.NULL


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def high_res_frame(target: cython.pointer[RenderTarget]) -> Plane:
    return (
        _renderer.high_res_frame(target) if target.renderer_data else Plane(cython.NULL, 0, 0, 0, 0)
    )


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def fill(
    target: cython.pointer[RenderTarget], rect: RECT, value: DWORD, mask: DWORD
) -> cython.void:
    _flush()
    _renderer.fill(target, rect, value, mask)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def invalidate_texture(texture: cython.pointer[Texture]) -> cython.void:
    _flush()
    _renderer.invalidate_texture(texture)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def set_pipeline_state(state: cython.pointer[PipelineState]) -> cython.void:
    """Set the pipeline state for the triangles that are queued from now on."""
    global _state
    if memcmp(state, cython.address(_state), cython.sizeof(PipelineState)):
        _flush()
        _state = state[0]


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def next_triangle() -> cython.pointer[Vertex]:
    """Queue a triangle, and return its three vertices for the caller to fill in."""
    global _count
    if (_count + 1) * 3 * cython.sizeof(Vertex) > cython.sizeof(_vertices):
        _flush()
    _count += 1
    return cython.address(_vertices[3 * _count - 3])


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _flush() -> cython.void:
    global _count
    count, _count = _count, 0
    if count:
        _renderer.draw(cython.address(_state), _vertices, count)
