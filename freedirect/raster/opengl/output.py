"""The steps after the shader: scissor, stencil, depth and blending. Only changes go to OpenGL."""

import cython
from cython.cimports import table as c
from cython.cimports.freedirect.raster.opengl import functions as f
from cython.cimports.freedirect.raster.opengl.functions import gl
from cython.cimports.libc.string import memcmp
from cython.cimports.table import DWORD, RECT, Recipe, Stencil

_last = cython.declare(Recipe)
_known = cython.declare(cython.bint, False)  # OpenGL's state is that of `_last`


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def for_drawing(
    recipe: cython.pointer[Recipe], scissor: RECT, has_alpha: cython.bint
) -> cython.void:
    """`scissor` is the recipe's, in fine pixels."""
    global _last, _known
    if not _known:
        gl.ColorMask(True, True, True, has_alpha)  # without one, alpha stays at 1
    if not _known or memcmp(
        cython.address(recipe.scissor), cython.address(_last.scissor), cython.sizeof(RECT)
    ):
        _set_scissor(scissor)
    if not _known or memcmp(
        cython.address(recipe.stencil), cython.address(_last.stencil), cython.sizeof(Stencil)
    ):
        _set_stencil(cython.address(recipe.stencil))
    if (
        not _known
        or recipe.depth_test != _last.depth_test
        or recipe.depth_write != _last.depth_write
    ):
        _switch(f.GL_DEPTH_TEST, recipe.depth_test != c.D3DCMP_ALWAYS or recipe.depth_write)
        gl.DepthFunc(_comparison(recipe.depth_test))
        gl.DepthMask(recipe.depth_write != 0)
    source, target = recipe.source_blend, recipe.target_blend
    if not _known or source != _last.source_blend or target != _last.target_blend:
        _switch(f.GL_BLEND, source != c.D3DBLEND_ONE or target != c.D3DBLEND_ZERO)
        gl.BlendFunc(_factor(source), _factor(target))
    _last, _known = recipe[0], True


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def for_clearing(area: RECT, stencil_mask: DWORD) -> cython.void:
    _set_scissor(area)
    gl.ColorMask(True, True, True, True)
    gl.DepthMask(True)
    gl.StencilMask(stencil_mask)
    unsettle()


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def unsettle() -> cython.void:
    """The next recipe must be set in full."""
    global _known
    _known = False


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _set_scissor(area: RECT) -> cython.void:
    gl.Scissor(area.left, area.top, area.right - area.left, area.bottom - area.top)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _set_stencil(stencil: cython.pointer[Stencil]) -> cython.void:
    _switch(f.GL_STENCIL_TEST, stencil.test != 0)
    if not stencil.test:
        return
    changes: DWORD[9] = [
        0,
        f.GL_KEEP,
        f.GL_ZERO,
        f.GL_REPLACE,
        f.GL_INCR,
        f.GL_DECR,
        f.GL_INVERT,
        f.GL_INCR_WRAP,
        f.GL_DECR_WRAP,
    ]
    gl.StencilFunc(_comparison(stencil.test), stencil.reference, stencil.mask)
    gl.StencilMask(stencil.write_mask)
    gl.StencilOp(changes[stencil.on_fail], changes[stencil.on_depth_fail], changes[stencil.on_pass])


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _switch(feature: DWORD, on: cython.bint) -> cython.void:
    if on:
        gl.Enable(feature)
    else:
        gl.Disable(feature)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _comparison(test: cython.int) -> DWORD:
    """Both list them in one order."""
    return test - c.D3DCMP_NEVER + f.GL_NEVER


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _factor(blend: cython.int) -> DWORD:
    """Likewise, with a gap after ZERO and ONE."""
    if blend < c.D3DBLEND_SRCCOLOR:
        return blend - c.D3DBLEND_ZERO + f.GL_ZERO
    return blend - c.D3DBLEND_SRCCOLOR + f.GL_SRC_COLOR
