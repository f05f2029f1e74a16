"""This module forwards calls to the current renderer, and batches triangles.

A batch is flushed when it is full, when the state changes, and before any other call that could
affect its triangles. docs/renderers.md describes each call.
"""

import cython
from cython.cimports.freedirect.raster.renderer import Renderer
from cython.cimports.libc.string import memcmp
from cython.cimports.table import DWORD, HANDLE, RECT, Plane, Recipe, Sheet, Texture, Vertex

_renderer = cython.declare(cython.pointer[Renderer], cython.NULL)
_colour = cython.declare(cython.pointer[Sheet], cython.NULL)
_depth = cython.declare(cython.pointer[Sheet], cython.NULL)
_state = cython.declare(Recipe)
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
def aim(colour: cython.pointer[Sheet], depth: cython.pointer[Sheet]) -> cython.bint:
    global _colour, _depth
    if colour == _colour and depth == _depth and colour.lent and (not depth or depth.lent):
        return True
    _flush()
    if _colour != colour:
        give_back(_colour)
    if _depth != depth:
        give_back(_depth)
    if not _renderer.aim(colour, depth):
        return False
    _colour, _depth = colour, depth
    colour.lent = True
    if depth:
        depth.lent = True
    return True


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def give_back(target: cython.pointer[Sheet]) -> cython.void:
    if target and target.lent:
        _flush()
        _renderer.give_back(target)
        target.lent = False


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def drop(target: cython.pointer[Sheet]) -> cython.void:
    global _colour, _depth
    if target in (_colour, _depth):
        give_back(_colour)
        give_back(_depth)
        _colour = _depth = cython.NULL
    if target.kept:
        _renderer.drop(target)
        target.kept = cython.NULL


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def detail(target: cython.pointer[Sheet]) -> Plane:
    return _renderer.detail(target) if target.kept else Plane(cython.NULL, 0, 0, 0, 0)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def fill(target: cython.pointer[Sheet], rect: RECT, value: DWORD, mask: DWORD) -> cython.void:
    _flush()
    _renderer.fill(target, rect, value, mask)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def forget(texture: cython.pointer[Texture]) -> cython.void:
    _flush()
    _renderer.forget(texture)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def follow(state: cython.pointer[Recipe]) -> cython.void:
    """Set the pipeline state for the triangles that are queued from now on."""
    global _state
    if memcmp(state, cython.address(_state), cython.sizeof(Recipe)):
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
