"""A sheet on the card. Pixels go there as late as they can, since most frames begin with a fill."""

import cython
from cython.cimports import table as c
from cython.cimports.freedirect.pixels.marks import mark
from cython.cimports.freedirect.pixels.plane import load, part
from cython.cimports.freedirect.pixels.rect import around, common, contains, is_empty, times
from cython.cimports.freedirect.raster.opengl import functions as f
from cython.cimports.freedirect.raster.opengl import mirror, output, words
from cython.cimports.freedirect.raster.opengl.functions import GL_TEXTURE_2D, gl, unpack_colour
from cython.cimports.freedirect.raster.opengl.mirror import whole
from cython.cimports.freedirect.raster.opengl.textures import bind_aside
from cython.cimports.libc.stdlib import calloc, free
from cython.cimports.table import DWORD, RECT, Plane, Sheet

ALL_BITS = cython.declare(cython.const[DWORD], 0xFFFFFFFF)

_bound = cython.declare(DWORD, 0)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def create(sheet: cython.pointer[Sheet], fineness: cython.int) -> cython.pointer[Target]:
    """Null if it is too large, or there is no memory for it."""
    if max(sheet.image.plane.width, sheet.image.plane.height) > c.RASTER_LARGEST // fineness:
        return cython.NULL
    target = cython.cast(cython.pointer[Target], calloc(1, cython.sizeof(Target)))
    if not target:
        return cython.NULL
    target.storage, target.stale = _storage(words.layout_of(sheet)), True
    if mirror.allocate(cython.address(target.mirror), sheet, fineness) and _make_on_card(target):
        return target
    destroy(target)
    return cython.NULL


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def destroy(target: cython.pointer[Target]) -> cython.void:
    bind(0)
    gl.DeleteFramebuffers(1, cython.address(target.framebuffer))
    gl.DeleteTextures(1, cython.address(target.texture))
    mirror.release(cython.address(target.mirror))
    free(target)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def bind(framebuffer: DWORD) -> cython.void:
    global _bound
    if framebuffer != _bound:
        _bound = framebuffer
        gl.BindFramebuffer(f.GL_FRAMEBUFFER, framebuffer)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def note_touches(target: cython.pointer[Target]) -> cython.void:
    sheet = target.mirror.sheet
    if sheet.touched:
        mark(target.mirror.marks, target.drawn, True)
        target.drawn = RECT(0, 0, 0, 0)
    elif not is_empty(target.drawn):
        return
    if mirror.follow_palette(cython.address(target.mirror)) or sheet.touched:
        target.stale = True
    sheet.touched = False


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def bring_up_to_date(target: cython.pointer[Target]) -> cython.void:
    own = cython.address(target.mirror)
    if target.stale and mirror.is_plain(own):
        memory: Plane = own.sheet.image.plane
        clear(target, whole(own), load(memory.pixels, memory.depth), ALL_BITS)
    elif target.stale:
        target.unsent, target.stale = around(target.unsent, mirror.absorb(own)), False
    if not is_empty(target.unsent):
        area: RECT = times(target.unsent, own.fineness)
        sent: Plane = part(own.fine, area)
        bind_aside(target.texture)
        gl.PixelStorei(f.GL_UNPACK_ROW_LENGTH, own.fine.width)
        gl.TexSubImage2D(
            GL_TEXTURE_2D,
            0,
            area.left,
            area.top,
            sent.width,
            sent.height,
            target.storage.parts,
            target.storage.packing,
            sent.pixels,
        )
        target.unsent = RECT(0, 0, 0, 0)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def fetch(target: cython.pointer[Target]) -> cython.void:
    """Bring what was drawn into the sheet's memory."""
    if is_empty(target.drawn):
        return
    area: RECT = times(target.drawn, target.mirror.fineness)
    read: Plane = part(target.mirror.fine, area)
    bind(target.framebuffer)
    gl.PixelStorei(f.GL_PACK_ROW_LENGTH, target.mirror.fine.width)
    gl.ReadPixels(
        area.left,
        area.top,
        read.width,
        read.height,
        target.storage.parts,
        target.storage.packing,
        read.pixels,
    )
    mirror.deliver(cython.address(target.mirror), target.drawn)
    target.drawn = RECT(0, 0, 0, 0)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def finest(target: cython.pointer[Target]) -> Plane:
    """With what has been drawn on the memory since it was fetched."""
    target.unsent = around(target.unsent, mirror.absorb(cython.address(target.mirror)))
    return target.mirror.fine


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def clear(target: cython.pointer[Target], area: RECT, value: DWORD, mask: DWORD) -> cython.void:
    own = cython.address(target.mirror)
    layout: words.Layout = words.layout_of(own.sheet)
    if layout != words.DEPTH_24:
        mask = ALL_BITS
    area = common(area, whole(own))
    if is_empty(area):
        return
    if mask == ALL_BITS and contains(area, whole(own)):
        target.unsent, target.stale = RECT(0, 0, 0, 0), False
    else:
        bring_up_to_date(target)
    word: DWORD = mirror.fill(own, area, value, mask)
    target.drawn = around(target.drawn, area)
    bind(target.framebuffer)
    output.for_clearing(times(area, own.fineness), mask >> 24)
    _clear_to(word, layout, mask & own.sheet.depth_mask != 0)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _clear_to(word: DWORD, layout: words.Layout, with_depth: cython.bint) -> cython.void:
    colour: cython.float[4]
    if layout == words.ARGB:
        unpack_colour(colour, word)
        gl.ClearColor(colour[0], colour[1], colour[2], colour[3])
        gl.Clear(f.GL_COLOR_BUFFER_BIT)
        return
    if layout == words.DEPTH_FLOAT:
        gl.ClearDepth(cython.cast(cython.p_float, cython.address(word))[0])
    else:
        gl.ClearDepth(
            (word >> 8) / 16777215.0 if layout == words.DEPTH_24 else (word >> 16) / 65535.0
        )
    gl.ClearStencil(word & 255)
    depth_bit: DWORD = f.GL_DEPTH_BUFFER_BIT
    gl.Clear(depth_bit * with_depth | f.GL_STENCIL_BUFFER_BIT)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _storage(layout: words.Layout) -> Storage:
    if layout == words.ARGB:
        return Storage(f.GL_RGBA8, f.GL_BGRA, f.GL_UNSIGNED_INT_8_8_8_8_REV, f.GL_COLOR_ATTACHMENT0)
    if layout == words.DEPTH_24:
        return Storage(
            f.GL_DEPTH24_STENCIL8,
            f.GL_DEPTH_STENCIL,
            f.GL_UNSIGNED_INT_24_8,
            f.GL_DEPTH_STENCIL_ATTACHMENT,
        )
    if layout == words.DEPTH_16:
        return Storage(
            f.GL_DEPTH_COMPONENT16, f.GL_DEPTH_COMPONENT, f.GL_UNSIGNED_INT, f.GL_DEPTH_ATTACHMENT
        )
    return Storage(f.GL_DEPTH_COMPONENT32F, f.GL_DEPTH_COMPONENT, f.GL_FLOAT, f.GL_DEPTH_ATTACHMENT)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _make_on_card(target: cython.pointer[Target]) -> cython.bint:
    storage, fine = target.storage, target.mirror.fine
    # Old errors. There are only so many kinds, but a lost context reports one for ever.
    for _ in range(8):
        gl.GetError()
    gl.GenTextures(1, cython.address(target.texture))
    bind_aside(target.texture)
    gl.TexParameteri(GL_TEXTURE_2D, f.GL_TEXTURE_MIN_FILTER, f.GL_NEAREST)
    gl.TexImage2D(
        GL_TEXTURE_2D,
        0,
        storage.stored,
        fine.width,
        fine.height,
        0,
        storage.parts,
        storage.packing,
        cython.NULL,
    )
    gl.GenFramebuffers(1, cython.address(target.framebuffer))
    bind(target.framebuffer)
    gl.FramebufferTexture2D(f.GL_FRAMEBUFFER, storage.attachment, GL_TEXTURE_2D, target.texture, 0)
    if storage.attachment != f.GL_COLOR_ATTACHMENT0:
        gl.DrawBuffer(f.GL_NONE)
        gl.ReadBuffer(f.GL_NONE)
    complete: cython.bint = gl.CheckFramebufferStatus(f.GL_FRAMEBUFFER) == f.GL_FRAMEBUFFER_COMPLETE
    return complete and not gl.GetError()
