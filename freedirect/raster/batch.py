"""The way to the renderer. Triangles gather here for as long as nothing else happens."""

import cython
from cython.cimports.freedirect.raster.renderer import Renderer
from cython.cimports.libc.string import memcmp
from cython.cimports.table import DWORD, HANDLE, RECT, Plane, Recipe, Sheet, Texture, Vertex

_renderer = cython.declare(cython.pointer[Renderer], cython.NULL)
_colour = cython.declare(cython.pointer[Sheet], cython.NULL)
_depth = cython.declare(cython.pointer[Sheet], cython.NULL)
_recipe = cython.declare(Recipe)
_vertices = cython.declare(Vertex[3 * 512])
_count = cython.declare(cython.int, 0)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def use_renderer(address: HANDLE) -> cython.void:
    global _renderer
    _renderer = cython.cast(cython.pointer[Renderer], address)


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
def give_back(sheet: cython.pointer[Sheet]) -> cython.void:
    if sheet and sheet.lent:
        _flush()
        _renderer.give_back(sheet)
        sheet.lent = False


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def drop(sheet: cython.pointer[Sheet]) -> cython.void:
    global _colour, _depth
    if sheet in (_colour, _depth):
        give_back(_colour)
        give_back(_depth)
        _colour = _depth = cython.NULL
    if sheet.kept:
        _renderer.drop(sheet)
        sheet.kept = cython.NULL


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def detail(sheet: cython.pointer[Sheet]) -> Plane:
    return _renderer.detail(sheet) if sheet.kept else Plane(cython.NULL, 0, 0, 0, 0)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def fill(sheet: cython.pointer[Sheet], area: RECT, value: DWORD, mask: DWORD) -> cython.void:
    _flush()
    _renderer.fill(sheet, area, value, mask)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def forget(texture: cython.pointer[Texture]) -> cython.void:
    _flush()
    _renderer.forget(texture)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def follow(recipe: cython.pointer[Recipe]) -> cython.void:
    """For the triangles from now on."""
    global _recipe
    if memcmp(recipe, cython.address(_recipe), cython.sizeof(Recipe)):
        _flush()
        _recipe = recipe[0]


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def next_triangle() -> cython.pointer[Vertex]:
    """Three vertices, for the caller to set."""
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
        _renderer.draw(cython.address(_recipe), _vertices, count)
