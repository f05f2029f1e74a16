"""This module keeps a render target on the GPU.

Pixels are uploaded as late as possible, because most frames begin with a clear. They pass through
the shadow, a copy in system memory. The GPU draws `render_scale` times the game's resolution.
"""

import cython
from cython import NULL, bint, cast, declare, float, inline, int, p_float, sizeof, void
from cython import address as addr
from cython import pointer as ptr
from cython.cimports import c_api as c
from cython.cimports.c_api import DWORD, RECT, Plane, RenderTarget
from cython.cimports.freedirect.pixels.masks import fill_mask
from cython.cimports.freedirect.pixels.plane import load_pixel, sub_plane
from cython.cimports.freedirect.pixels.rect import (
    contains,
    intersect_rects,
    is_empty,
    scale_rect,
    union_rects,
)
from cython.cimports.freedirect.raster.opengl import functions as f
from cython.cimports.freedirect.raster.opengl import output_merger, shadow_copy, transfer
from cython.cimports.freedirect.raster.opengl.functions import GL_TEXTURE_2D, gl, unpack_colour
from cython.cimports.freedirect.raster.opengl.shadow_copy import full_rect
from cython.cimports.freedirect.raster.opengl.targets import GlFormat, GlTarget
from cython.cimports.freedirect.raster.opengl.textures import bind_to_spare_unit
from cython.cimports.libc.stdlib import calloc, free

ALL_BITS = declare(cython.const[DWORD], 0xFFFFFFFF)

_bound_framebuffer = declare(DWORD, 0)


def create(target: ptr[RenderTarget], render_scale: int) -> ptr[GlTarget]:
    """Create the GPU's copy of a target. Return null if it is too large or memory runs out."""
    if max(target.image.plane.width, target.image.plane.height) > c.RASTER_MAX_SIZE // render_scale:
        return NULL
    gl_target = cast(ptr[GlTarget], calloc(1, sizeof(GlTarget)))
    if not gl_target:
        return NULL
    gl_target.gl_format = _gl_format_of(transfer.transfer_format_of(target))
    gl_target.needs_compare = True
    if shadow_copy.allocate(addr(gl_target.shadow), target, render_scale) and _create_gl_objects(
        gl_target
    ):
        return gl_target
    destroy(gl_target)
    return NULL


def destroy(gl_target: ptr[GlTarget]) -> void:
    bind_framebuffer(0)
    gl.DeleteFramebuffers(1, addr(gl_target.framebuffer))
    gl.DeleteTextures(1, addr(gl_target.texture))
    shadow_copy.release(addr(gl_target.shadow))
    free(gl_target)


def bind_framebuffer(framebuffer: DWORD) -> void:
    global _bound_framebuffer
    if framebuffer != _bound_framebuffer:
        _bound_framebuffer = framebuffer
        gl.BindFramebuffer(f.GL_FRAMEBUFFER, framebuffer)


def note_memory_changes(gl_target: ptr[GlTarget]) -> void:
    """Prepare for a bind. Changes to the surface's memory override what the GPU has drawn."""
    target = gl_target.shadow.target
    if target.memory_dirty:
        fill_mask(gl_target.shadow.dirty_mask, gl_target.drawn_rect, True)
        gl_target.drawn_rect = RECT(0, 0, 0, 0)
    elif not is_empty(gl_target.drawn_rect):
        return
    if shadow_copy.update_palette(addr(gl_target.shadow)) or target.memory_dirty:
        gl_target.needs_compare = True
    target.memory_dirty = False


def upload_changes(gl_target: ptr[GlTarget]) -> void:
    shadow = addr(gl_target.shadow)
    if gl_target.needs_compare and shadow_copy.is_uniform(shadow):
        memory: Plane = shadow.target.image.plane
        clear(
            gl_target,
            full_rect(shadow),
            load_pixel(memory.pixels, memory.bytes_per_pixel),
            ALL_BITS,
        )
    elif gl_target.needs_compare:
        gl_target.upload_rect = union_rects(
            gl_target.upload_rect, shadow_copy.read_memory_changes(shadow)
        )
        gl_target.needs_compare = False
    if not is_empty(gl_target.upload_rect):
        rect: RECT = scale_rect(gl_target.upload_rect, shadow.render_scale)
        source: Plane = sub_plane(shadow.high_res, rect)
        bind_to_spare_unit(gl_target.texture)
        gl.PixelStorei(f.GL_UNPACK_ROW_LENGTH, shadow.high_res.width)
        gl.TexSubImage2D(
            GL_TEXTURE_2D,
            0,
            rect.left,
            rect.top,
            source.width,
            source.height,
            gl_target.gl_format.pixel_format,
            gl_target.gl_format.pixel_type,
            source.pixels,
        )
        gl_target.upload_rect = RECT(0, 0, 0, 0)


def read_back(gl_target: ptr[GlTarget]) -> void:
    """Copy what was drawn on the GPU to the target's memory."""
    if is_empty(gl_target.drawn_rect):
        return
    rect: RECT = scale_rect(gl_target.drawn_rect, gl_target.shadow.render_scale)
    dest: Plane = sub_plane(gl_target.shadow.high_res, rect)
    bind_framebuffer(gl_target.framebuffer)
    gl.PixelStorei(f.GL_PACK_ROW_LENGTH, gl_target.shadow.high_res.width)
    gl.ReadPixels(
        rect.left,
        rect.top,
        dest.width,
        dest.height,
        gl_target.gl_format.pixel_format,
        gl_target.gl_format.pixel_type,
        dest.pixels,
    )
    shadow_copy.write_memory_changes(addr(gl_target.shadow), gl_target.drawn_rect)
    gl_target.drawn_rect = RECT(0, 0, 0, 0)


def merge_high_res_frame(gl_target: ptr[GlTarget]) -> Plane:
    """Return the high-resolution frame, with any 2D drawing since the last readback merged in."""
    gl_target.upload_rect = union_rects(
        gl_target.upload_rect, shadow_copy.read_memory_changes(addr(gl_target.shadow))
    )
    return gl_target.shadow.high_res


def clear(gl_target: ptr[GlTarget], rect: RECT, value: DWORD, mask: DWORD) -> void:
    shadow = addr(gl_target.shadow)
    transfer_format: transfer.TransferFormat = transfer.transfer_format_of(shadow.target)
    if transfer_format != transfer.DEPTH_24:
        mask = ALL_BITS
    rect = intersect_rects(rect, full_rect(shadow))
    if is_empty(rect):
        return
    if mask == ALL_BITS and contains(rect, full_rect(shadow)):
        gl_target.upload_rect, gl_target.needs_compare = RECT(0, 0, 0, 0), False
    else:
        upload_changes(gl_target)
    gl_pixel: DWORD = shadow_copy.fill(shadow, rect, value, mask)
    gl_target.drawn_rect = union_rects(gl_target.drawn_rect, rect)
    bind_framebuffer(gl_target.framebuffer)
    output_merger.set_clear_state(scale_rect(rect, shadow.render_scale), mask >> 24)
    _clear_to(gl_pixel, transfer_format, mask & shadow.target.depth_mask != 0)


@inline
def _clear_to(gl_pixel: DWORD, transfer_format: transfer.TransferFormat, with_depth: bint) -> void:
    colour = declare(float[4])
    if transfer_format == transfer.ARGB:
        unpack_colour(colour, gl_pixel)
        gl.ClearColor(colour[0], colour[1], colour[2], colour[3])
        gl.Clear(f.GL_COLOR_BUFFER_BIT)
        return
    if transfer_format == transfer.DEPTH_FLOAT:
        gl.ClearDepth(cast(p_float, addr(gl_pixel))[0])
    else:
        gl.ClearDepth(
            (gl_pixel >> 8) / 16777215.0
            if transfer_format == transfer.DEPTH_24
            else (gl_pixel >> 16) / 65535.0
        )
    gl.ClearStencil(gl_pixel & 255)
    depth_bit: DWORD = f.GL_DEPTH_BUFFER_BIT
    gl.Clear(depth_bit * with_depth | f.GL_STENCIL_BUFFER_BIT)


@inline
def _gl_format_of(transfer_format: transfer.TransferFormat) -> GlFormat:
    if transfer_format == transfer.ARGB:
        return GlFormat(
            f.GL_RGBA8, f.GL_BGRA, f.GL_UNSIGNED_INT_8_8_8_8_REV, f.GL_COLOR_ATTACHMENT0
        )
    if transfer_format == transfer.DEPTH_24:
        return GlFormat(
            f.GL_DEPTH24_STENCIL8,
            f.GL_DEPTH_STENCIL,
            f.GL_UNSIGNED_INT_24_8,
            f.GL_DEPTH_STENCIL_ATTACHMENT,
        )
    if transfer_format == transfer.DEPTH_16:
        return GlFormat(
            f.GL_DEPTH_COMPONENT16, f.GL_DEPTH_COMPONENT, f.GL_UNSIGNED_INT, f.GL_DEPTH_ATTACHMENT
        )
    return GlFormat(
        f.GL_DEPTH_COMPONENT32F, f.GL_DEPTH_COMPONENT, f.GL_FLOAT, f.GL_DEPTH_ATTACHMENT
    )


def _create_gl_objects(gl_target: ptr[GlTarget]) -> bint:
    gl_format, high_res = gl_target.gl_format, gl_target.shadow.high_res
    # Clear old errors. The loop is bounded because a lost context reports an error for ever.
    for _ in range(8):
        gl.GetError()
    gl.GenTextures(1, addr(gl_target.texture))
    bind_to_spare_unit(gl_target.texture)
    gl.TexParameteri(GL_TEXTURE_2D, f.GL_TEXTURE_MIN_FILTER, f.GL_NEAREST)
    gl.TexImage2D(
        GL_TEXTURE_2D,
        0,
        gl_format.internal_format,
        high_res.width,
        high_res.height,
        0,
        gl_format.pixel_format,
        gl_format.pixel_type,
        NULL,
    )
    gl.GenFramebuffers(1, addr(gl_target.framebuffer))
    bind_framebuffer(gl_target.framebuffer)
    gl.FramebufferTexture2D(
        f.GL_FRAMEBUFFER, gl_format.attachment, GL_TEXTURE_2D, gl_target.texture, 0
    )
    if gl_format.attachment != f.GL_COLOR_ATTACHMENT0:
        gl.DrawBuffer(f.GL_NONE)
        gl.ReadBuffer(f.GL_NONE)
    complete: bint = gl.CheckFramebufferStatus(f.GL_FRAMEBUFFER) == f.GL_FRAMEBUFFER_COMPLETE
    return complete and not gl.GetError()
