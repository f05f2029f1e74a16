"""This module sets the scissor, stencil, depth and blend states, and skips redundant changes."""

from cython import address as addr
from cython import bint, declare, inline, int, sizeof, void
from cython import pointer as ptr
from cython.cimports import c_api as c
from cython.cimports.c_api import DWORD, RECT, PipelineState, Stencil
from cython.cimports.freedirect.raster.opengl import functions as f
from cython.cimports.freedirect.raster.opengl.functions import gl
from cython.cimports.libc.string import memcmp

_applied = declare(PipelineState)
_is_applied = declare(bint, False)  # whether OpenGL's state matches `_applied`


def set_draw_state(state: ptr[PipelineState], scissor: RECT, has_alpha: bint) -> void:
    """Apply a pipeline state. `scissor` is its scissor rectangle, times the render scale."""
    global _applied, _is_applied
    if not _is_applied:
        gl.ColorMask(True, True, True, has_alpha)  # a target without alpha keeps it at 1
    if not _is_applied or memcmp(addr(state.scissor), addr(_applied.scissor), sizeof(RECT)):
        _set_scissor(scissor)
    if not _is_applied or memcmp(addr(state.stencil), addr(_applied.stencil), sizeof(Stencil)):
        _set_stencil(addr(state.stencil))
    if (
        not _is_applied
        or state.depth_test != _applied.depth_test
        or state.depth_write != _applied.depth_write
    ):
        _set_enabled(f.GL_DEPTH_TEST, state.depth_test != c.D3DCMP_ALWAYS or state.depth_write)
        gl.DepthFunc(_gl_comparison(state.depth_test))
        gl.DepthMask(state.depth_write != 0)
    source, dest = state.source_blend, state.dest_blend
    if not _is_applied or source != _applied.source_blend or dest != _applied.dest_blend:
        _set_enabled(f.GL_BLEND, source != c.D3DBLEND_ONE or dest != c.D3DBLEND_ZERO)
        gl.BlendFunc(_gl_blend_factor(source), _gl_blend_factor(dest))
    _applied, _is_applied = state[0], True


def set_clear_state(rect: RECT, stencil_mask: DWORD) -> void:
    _set_scissor(rect)
    gl.ColorMask(True, True, True, True)
    gl.DepthMask(True)
    gl.StencilMask(stencil_mask)
    invalidate()


def invalidate() -> void:
    """Make the next `set_draw_state` set everything."""
    global _is_applied
    _is_applied = False


@inline
def _set_scissor(rect: RECT) -> void:
    gl.Scissor(rect.left, rect.top, rect.right - rect.left, rect.bottom - rect.top)


@inline
def _set_stencil(stencil: ptr[Stencil]) -> void:
    _set_enabled(f.GL_STENCIL_TEST, stencil.test != 0)
    if not stencil.test:
        return
    operations = declare(
        DWORD[9],
        [
            0,
            f.GL_KEEP,
            f.GL_ZERO,
            f.GL_REPLACE,
            f.GL_INCR,
            f.GL_DECR,
            f.GL_INVERT,
            f.GL_INCR_WRAP,
            f.GL_DECR_WRAP,
        ],
    )
    gl.StencilFunc(_gl_comparison(stencil.test), stencil.reference, stencil.mask)
    gl.StencilMask(stencil.write_mask)
    gl.StencilOp(
        operations[stencil.on_fail], operations[stencil.on_depth_fail], operations[stencil.on_pass]
    )


@inline
def _set_enabled(capability: DWORD, enabled: bint) -> void:
    if enabled:
        gl.Enable(capability)
    else:
        gl.Disable(capability)


@inline
def _gl_comparison(test: int) -> DWORD:
    """Convert a D3DCMP. OpenGL lists the comparisons in the same order."""
    return test - c.D3DCMP_NEVER + f.GL_NEVER


@inline
def _gl_blend_factor(blend: int) -> DWORD:
    """Convert a D3DBLEND. OpenGL has the same order, with a gap after ZERO and ONE."""
    if blend < c.D3DBLEND_SRCCOLOR:
        return blend - c.D3DBLEND_ZERO + f.GL_ZERO
    return blend - c.D3DBLEND_SRCCOLOR + f.GL_SRC_COLOR
