"""This module implements the renderer's functions, on the thread that owns the OpenGL context.

A render target's top row is OpenGL's row 0, so uploads and readbacks need no vertical flip. The GPU
draws `render_scale` times the game's resolution. A target's shadow is a copy of the GPU's pixels in
system memory. To resolve a target is to read what was drawn back into its surface's memory.
"""

import cython
from cython import NULL, bint, cast, declare, inline, int, size_t, sizeof, void
from cython import address as addr
from cython import pointer as ptr
from cython.cimports import c_api as c
from cython.cimports.c_api import DWORD, RECT, PipelineState, Plane, RenderTarget, Vertex
from cython.cimports.freedirect.pixels.rect import (
    intersect_rects,
    is_empty,
    scale_rect,
    union_rects,
)
from cython.cimports.freedirect.raster.opengl import functions as f
from cython.cimports.freedirect.raster.opengl import output_merger, programs, targets, textures
from cython.cimports.freedirect.raster.opengl.functions import gl
from cython.cimports.freedirect.raster.opengl.targets import GlTarget
from cython.cimports.libc.string import memset

_framebuffer = declare(DWORD, 0)
_colour = declare(ptr[GlTarget], NULL)
_depth = declare(ptr[GlTarget], NULL)


@cython.ccall
def prepare() -> bool:
    """Set the OpenGL state that never changes, and return whether a test program compiles."""
    vertex_array: DWORD = 0
    buffer: DWORD = 0
    gl.GenFramebuffers(1, addr(_framebuffer))
    gl.GenVertexArrays(1, addr(vertex_array))
    gl.BindVertexArray(vertex_array)
    gl.GenBuffers(1, addr(buffer))
    gl.BindBuffer(f.GL_ARRAY_BUFFER, buffer)
    offset: size_t = 0
    # These are the members of `Vertex`: the number of components, and the bytes of each.
    for index, (count, size) in enumerate([(4, 4), (4, 1), (4, 1), (3, 4), (3, 4)]):
        component_type: DWORD = f.GL_FLOAT if size == 4 else f.GL_UNSIGNED_BYTE
        gl.VertexAttribPointer(index, count, component_type, size == 1, sizeof(Vertex), offset)
        gl.EnableVertexAttribArray(index)
        offset += count * size
    # The viewport is a power of two centred on the origin, so vertex positions stay exact.
    gl.Viewport(
        -c.RASTER_MAX_SIZE, -c.RASTER_MAX_SIZE, 2 * c.RASTER_MAX_SIZE, 2 * c.RASTER_MAX_SIZE
    )
    gl.Enable(f.GL_SCISSOR_TEST)
    gl.Disable(f.GL_DITHER)
    default_state = declare(PipelineState)
    memset(addr(default_state), 0, sizeof(PipelineState))
    default_state.alpha_test = c.D3DCMP_ALWAYS
    return programs.use(addr(default_state), 1)


def bind_targets(colour: ptr[RenderTarget], depth: ptr[RenderTarget]) -> bint:
    requested_scale: int = max(colour.render_scale, 1)
    existing = _gl_target_of(colour)
    # If the requested scale ran out of memory before, keep the granted one rather than retry.
    render_scale: int = (
        existing.shadow.render_scale
        if existing and existing.requested_scale == requested_scale
        else requested_scale
    )
    if not _bind_at_scale(colour, depth, render_scale) and (
        render_scale == 1 or not _bind_at_scale(colour, depth, 1)
    ):
        return False
    _colour.requested_scale = requested_scale
    return True


def resolve(target: ptr[RenderTarget]) -> void:
    if target.renderer_data:
        targets.read_back(_gl_target_of(target))


def release_target(target: ptr[RenderTarget]) -> void:
    gl_target = _gl_target_of(target)
    if not gl_target:
        return
    if gl_target in (_colour, _depth):
        _attach(NULL, NULL)
    targets.destroy(gl_target)
    target.renderer_data, target.overdraw_mask = NULL, Plane(NULL, 0, 0, 0, 0)


def high_res_frame(target: ptr[RenderTarget]) -> Plane:
    if not target.overdraw_mask.pixels:
        return Plane(NULL, 0, 0, 0, 0)
    return targets.merge_high_res_frame(_gl_target_of(target))


def fill(target: ptr[RenderTarget], rect: RECT, value: DWORD, mask: DWORD) -> void:
    if target.renderer_data:
        targets.clear(_gl_target_of(target), rect, value, mask)


def draw(state: ptr[PipelineState], vertices: ptr[Vertex], triangles: int) -> void:
    rect: RECT = intersect_rects(state.scissor, _bounds(vertices, 3 * triangles))
    if not _colour or is_empty(rect):
        return
    shadow = addr(_colour.shadow)
    targets.upload_changes(_colour)
    _colour.drawn_rect = union_rects(_colour.drawn_rect, rect)
    if state.dither and shadow.last_synced.bytes_per_pixel == 2:
        shadow.dithers = True
    if _depth:
        targets.upload_changes(_depth)
        if state.depth_write or state.stencil.test:
            _depth.drawn_rect = union_rects(_depth.drawn_rect, rect)
    targets.bind_framebuffer(_framebuffer)
    output_merger.set_draw_state(
        state, scale_rect(state.scissor, shadow.render_scale), shadow.target.image.format.alpha != 0
    )
    if programs.use(state, shadow.render_scale) and textures.bind_stages(state):
        gl.BufferData(f.GL_ARRAY_BUFFER, 3 * triangles * sizeof(Vertex), vertices, f.GL_STREAM_DRAW)
        gl.DrawArrays(f.GL_TRIANGLES, 0, 3 * triangles)


@inline
def _gl_target_of(target: ptr[RenderTarget]) -> ptr[GlTarget]:
    return cast(ptr[GlTarget], target.renderer_data) if target else NULL


def _bind_at_scale(colour: ptr[RenderTarget], depth: ptr[RenderTarget], render_scale: int) -> bint:
    if not _ensure_gl_target(colour, render_scale) or (
        depth and not _ensure_gl_target(depth, render_scale)
    ):
        return False
    if render_scale > 1:
        colour.overdraw_mask = _gl_target_of(colour).shadow.dirty_mask
    if _gl_target_of(colour) == _colour and _gl_target_of(depth) == _depth:
        return True
    _attach(_gl_target_of(colour), _gl_target_of(depth))
    if gl.CheckFramebufferStatus(f.GL_FRAMEBUFFER) == f.GL_FRAMEBUFFER_COMPLETE:
        return True
    _attach(NULL, NULL)
    return False


def _ensure_gl_target(target: ptr[RenderTarget], render_scale: int) -> bint:
    if target.renderer_data and _gl_target_of(target).shadow.render_scale != render_scale:
        if not target.memory_dirty:
            resolve(target)
        release_target(target)
    if not target.renderer_data:
        target.renderer_data = targets.create(target, render_scale)
    if target.renderer_data:
        targets.note_memory_changes(_gl_target_of(target))
    return target.renderer_data != NULL


def _attach(colour: ptr[GlTarget], depth: ptr[GlTarget]) -> void:
    global _colour, _depth
    _colour, _depth = colour, depth
    targets.bind_framebuffer(_framebuffer)
    _attach_texture(f.GL_COLOR_ATTACHMENT0, colour)
    _attach_texture(f.GL_DEPTH_STENCIL_ATTACHMENT, NULL)
    if depth:
        _attach_texture(depth.gl_format.attachment, depth)
    output_merger.invalidate()


@inline
def _attach_texture(attachment: DWORD, gl_target: ptr[GlTarget]) -> void:
    gl.FramebufferTexture2D(
        f.GL_FRAMEBUFFER, attachment, f.GL_TEXTURE_2D, gl_target.texture if gl_target else 0, 0
    )


@inline
def _bounds(vertices: ptr[Vertex], count: int) -> RECT:
    """Return a rectangle around the pixels that the vertices may cover, to limit the readback."""
    left = right = vertices.x
    top = bottom = vertices.y
    for index in range(count):
        left, right = min(left, vertices[index].x), max(right, vertices[index].x)
        top, bottom = min(top, vertices[index].y), max(bottom, vertices[index].y)
    return RECT(
        cast(int, left) - 1, cast(int, top) - 1, cast(int, right) + 2, cast(int, bottom) + 2
    )
