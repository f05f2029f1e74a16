"""This module uploads a texture when it is first used, and later only the parts that change.

A texture's `renderer_data` has room for two OpenGL textures, because both texture stages may
sample it with different sampler states.
"""

from cython import NULL, bint, cast, declare, float, inline, int, sizeof, void
from cython import address as addr
from cython import pointer as ptr
from cython.cimports import c_api as c
from cython.cimports.c_api import DWORD, RECT, PipelineState, Plane, Stage, Texture
from cython.cimports.freedirect.pixels.plane import sub_plane
from cython.cimports.freedirect.pixels.rect import is_empty, union_rects
from cython.cimports.freedirect.raster.opengl import functions as f
from cython.cimports.freedirect.raster.opengl.functions import GL_TEXTURE_2D, gl, unpack_colour
from cython.cimports.freedirect.raster.opengl.textures import GlTexture, SamplerState
from cython.cimports.libc.stdlib import calloc, free
from cython.cimports.libc.string import memcmp

_bound_names = declare(DWORD[2])


def bind_stages(state: ptr[PipelineState]) -> bint:
    """Bind each stage's texture. Return False if memory runs out."""
    for unit in range(state.stage_count):
        stage = addr(state.stages[unit])
        texture = stage.texture
        if not texture:
            continue
        if not texture.renderer_data:
            texture.renderer_data = calloc(c.RASTER_STAGES, sizeof(GlTexture))
        if not texture.renderer_data:
            return False
        gl_texture = cast(ptr[GlTexture], texture.renderer_data)
        if unit and texture == state.stages[0].texture:
            gl_texture += 1
        _bind(unit, gl_texture, stage)
    return True


def bind_to_spare_unit(name: DWORD) -> void:
    """Bind a texture to a unit that no stage uses, so that it can be created or updated."""
    gl.ActiveTexture(f.GL_TEXTURE0 + c.RASTER_STAGES)
    gl.BindTexture(GL_TEXTURE_2D, name)


def invalidate_texture(texture: ptr[Texture]) -> void:
    gl_textures = cast(ptr[GlTexture], texture.renderer_data)
    if not gl_textures:
        return
    if texture.dirty_rects:
        for index in range(c.RASTER_STAGES):
            _mark_stale(addr(gl_textures[index]), texture)
        return
    for index in range(c.RASTER_STAGES):
        gl.DeleteTextures(1, addr(gl_textures[index].name))
        _bound_names[index] = 0  # OpenGL may reuse the name
    free(gl_textures)
    texture.renderer_data = NULL


@inline
def _mark_stale(gl_texture: ptr[GlTexture], texture: ptr[Texture]) -> void:
    for index in range(texture.count if gl_texture.name else 0):
        gl_texture.is_stale = True
        gl_texture.stale_rects[index] = union_rects(
            gl_texture.stale_rects[index], texture.dirty_rects[index]
        )


@inline
def _bind(unit: int, gl_texture: ptr[GlTexture], stage: ptr[Stage]) -> void:
    sampler: SamplerState = _sampler_state_of(stage)
    sampler_changed: bint = (
        memcmp(addr(sampler), addr(gl_texture.sampler), sizeof(SamplerState)) != 0
    )
    if gl_texture.name == _bound_names[unit] and not sampler_changed and not gl_texture.is_stale:
        return
    is_new: bint = not gl_texture.name
    if is_new:
        gl.GenTextures(1, addr(gl_texture.name))
    gl.ActiveTexture(f.GL_TEXTURE0 + unit)
    gl.BindTexture(GL_TEXTURE_2D, gl_texture.name)
    _bound_names[unit] = gl_texture.name
    if sampler_changed:
        gl_texture.sampler = sampler
        _set_sampler_state(addr(sampler))
    if is_new:
        _upload(stage.texture)
    elif gl_texture.is_stale:
        _upload_stale_rects(gl_texture, stage.texture)


def _upload(texture: ptr[Texture]) -> void:
    gl.PixelStorei(f.GL_UNPACK_ROW_LENGTH, 0)
    gl.TexParameteri(GL_TEXTURE_2D, f.GL_TEXTURE_MAX_LEVEL, texture.count - 1)
    for index in range(texture.count):
        level = addr(texture.levels[index])
        gl.TexImage2D(
            GL_TEXTURE_2D,
            index,
            f.GL_RGBA8,
            level.width,
            level.height,
            0,
            f.GL_BGRA,
            f.GL_UNSIGNED_INT_8_8_8_8_REV,
            level.pixels,
        )


def _upload_stale_rects(gl_texture: ptr[GlTexture], texture: ptr[Texture]) -> void:
    gl_texture.is_stale = False
    for index in range(texture.count):
        rect: RECT = gl_texture.stale_rects[index]
        if is_empty(rect):
            continue
        gl_texture.stale_rects[index] = RECT(0, 0, 0, 0)
        source: Plane = sub_plane(texture.levels[index], rect)
        gl.PixelStorei(f.GL_UNPACK_ROW_LENGTH, texture.levels[index].width)
        gl.TexSubImage2D(
            GL_TEXTURE_2D,
            index,
            rect.left,
            rect.top,
            source.width,
            source.height,
            f.GL_BGRA,
            f.GL_UNSIGNED_INT_8_8_8_8_REV,
            source.pixels,
        )


@inline
def _sampler_state_of(stage: ptr[Stage]) -> SamplerState:
    wrap_modes = declare(
        int[5], [0, f.GL_REPEAT, f.GL_MIRRORED_REPEAT, f.GL_CLAMP_TO_EDGE, f.GL_CLAMP_TO_BORDER]
    )
    # The bilinear variant of each of these filters has the next number.
    nearest_filters = declare(
        int[4], [0, f.GL_NEAREST, f.GL_NEAREST_MIPMAP_NEAREST, f.GL_NEAREST_MIPMAP_LINEAR]
    )
    return SamplerState(
        wrap_modes[stage.address_u],
        wrap_modes[stage.address_v],
        nearest_filters[c.D3DTFP_NONE] + (stage.mag_linear != 0),
        nearest_filters[stage.mip_filter] + (stage.min_linear != 0),
        stage.base_level,
        stage.border,
    )


def _set_sampler_state(sampler: ptr[SamplerState]) -> void:
    border = declare(float[4])
    unpack_colour(border, sampler.border)
    gl.TexParameterfv(GL_TEXTURE_2D, f.GL_TEXTURE_BORDER_COLOR, border)
    gl.TexParameteri(GL_TEXTURE_2D, f.GL_TEXTURE_WRAP_S, sampler.wrap_u)
    gl.TexParameteri(GL_TEXTURE_2D, f.GL_TEXTURE_WRAP_T, sampler.wrap_v)
    gl.TexParameteri(GL_TEXTURE_2D, f.GL_TEXTURE_MAG_FILTER, sampler.mag_filter)
    gl.TexParameteri(GL_TEXTURE_2D, f.GL_TEXTURE_MIN_FILTER, sampler.min_filter)
    gl.TexParameteri(GL_TEXTURE_2D, f.GL_TEXTURE_BASE_LEVEL, sampler.base_level)
