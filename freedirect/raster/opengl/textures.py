"""A texture goes to the card when it is first read, and stays until it is forgotten.

Its `kept` has room for two copies, since both stages may read it, each in its own way.
"""

import cython
from cython.cimports import table as c
from cython.cimports.freedirect.raster.opengl import functions as f
from cython.cimports.freedirect.raster.opengl.functions import GL_TEXTURE_2D, gl, unpack_colour
from cython.cimports.libc.stdlib import calloc, free
from cython.cimports.libc.string import memcmp
from cython.cimports.table import DWORD, Recipe, Stage, Texture

_bound = cython.declare(DWORD[2])


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def bind_stages(recipe: cython.pointer[Recipe]) -> cython.bint:
    """False if there is no memory."""
    for unit in range(recipe.stage_count):
        stage = cython.address(recipe.stages[unit])
        texture = stage.texture
        if not texture:
            continue
        if not texture.kept:
            texture.kept = calloc(c.RASTER_STAGES, cython.sizeof(Copy))
        if not texture.kept:
            return False
        copy = cython.cast(cython.pointer[Copy], texture.kept)
        if unit and texture == recipe.stages[0].texture:
            copy += 1
        _bind(unit, copy, stage)
    return True


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def bind_aside(name: DWORD) -> cython.void:
    """For work on a texture that no stage reads."""
    gl.ActiveTexture(f.GL_TEXTURE0 + c.RASTER_STAGES)
    gl.BindTexture(GL_TEXTURE_2D, name)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def forget(texture: cython.pointer[Texture]) -> cython.void:
    copies = cython.cast(cython.pointer[Copy], texture.kept)
    for index in range(c.RASTER_STAGES if copies else 0):
        gl.DeleteTextures(1, cython.address(copies[index].name))
        _bound[index] = 0  # the name may come again
    free(copies)
    texture.kept = cython.NULL


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _bind(
    unit: cython.int, copy: cython.pointer[Copy], stage: cython.pointer[Stage]
) -> cython.void:
    sampling: Sampling = _sampling(stage)
    resampled: cython.bint = (
        memcmp(cython.address(sampling), cython.address(copy.sampling), cython.sizeof(Sampling))
        != 0
    )
    if copy.name == _bound[unit] and not resampled:
        return
    new: cython.bint = not copy.name
    if new:
        gl.GenTextures(1, cython.address(copy.name))
    gl.ActiveTexture(f.GL_TEXTURE0 + unit)
    gl.BindTexture(GL_TEXTURE_2D, copy.name)
    _bound[unit] = copy.name
    if resampled:
        copy.sampling = sampling
        _set_sampling(cython.address(sampling))
    if new:
        _upload(stage.texture)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _upload(texture: cython.pointer[Texture]) -> cython.void:
    gl.PixelStorei(f.GL_UNPACK_ROW_LENGTH, 0)
    gl.TexParameteri(GL_TEXTURE_2D, f.GL_TEXTURE_MAX_LEVEL, texture.count - 1)
    for index in range(texture.count):
        level = cython.address(texture.levels[index])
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


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _sampling(stage: cython.pointer[Stage]) -> Sampling:
    wraps: cython.int[5] = [
        0,
        f.GL_REPEAT,
        f.GL_MIRRORED_REPEAT,
        f.GL_CLAMP_TO_EDGE,
        f.GL_CLAMP_TO_BORDER,
    ]
    # Each filter's bilinear kind has the next number.
    nearest: cython.int[4] = [
        0,
        f.GL_NEAREST,
        f.GL_NEAREST_MIPMAP_NEAREST,
        f.GL_NEAREST_MIPMAP_LINEAR,
    ]
    return Sampling(
        wraps[stage.address_u],
        wraps[stage.address_v],
        nearest[c.D3DTFP_NONE] + (stage.smooth_larger != 0),
        nearest[stage.mipmaps] + (stage.smooth_smaller != 0),
        stage.first_level,
        stage.border,
    )


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _set_sampling(sampling: cython.pointer[Sampling]) -> cython.void:
    border: cython.float[4]
    unpack_colour(border, sampling.border)
    gl.TexParameterfv(GL_TEXTURE_2D, f.GL_TEXTURE_BORDER_COLOR, border)
    gl.TexParameteri(GL_TEXTURE_2D, f.GL_TEXTURE_WRAP_S, sampling.wrap_u)
    gl.TexParameteri(GL_TEXTURE_2D, f.GL_TEXTURE_WRAP_T, sampling.wrap_v)
    gl.TexParameteri(GL_TEXTURE_2D, f.GL_TEXTURE_MAG_FILTER, sampling.larger)
    gl.TexParameteri(GL_TEXTURE_2D, f.GL_TEXTURE_MIN_FILTER, sampling.smaller)
    gl.TexParameteri(GL_TEXTURE_2D, f.GL_TEXTURE_BASE_LEVEL, sampling.first_level)
