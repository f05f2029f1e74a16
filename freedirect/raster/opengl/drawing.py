"""The renderer's functions, for the thread on which the context is current.

A sheet's top row is OpenGL's row 0, so nothing is turned over on its way there or back.
"""

import cython
from cython.cimports import table as c
from cython.cimports.freedirect.pixels.rect import around, common, is_empty, times
from cython.cimports.freedirect.raster.opengl import functions as f
from cython.cimports.freedirect.raster.opengl import output, programs, targets, textures
from cython.cimports.freedirect.raster.opengl.functions import gl
from cython.cimports.freedirect.raster.opengl.targets import Target
from cython.cimports.libc.string import memset
from cython.cimports.table import DWORD, RECT, Plane, Recipe, Sheet, Vertex

_framebuffer = cython.declare(DWORD, 0)
_colour = cython.declare(cython.pointer[Target], cython.NULL)
_depth = cython.declare(cython.pointer[Target], cython.NULL)


def prepare() -> bool:
    """Sets what never changes, and says whether a first program compiles."""
    array: DWORD = 0
    buffer: DWORD = 0
    gl.GenFramebuffers(1, cython.address(_framebuffer))
    gl.GenVertexArrays(1, cython.address(array))
    gl.BindVertexArray(array)
    gl.GenBuffers(1, cython.address(buffer))
    gl.BindBuffer(f.GL_ARRAY_BUFFER, buffer)
    offset: cython.size_t = 0
    for index, (count, size) in enumerate([(4, 4), (4, 1), (4, 1), (3, 4), (3, 4)]):
        kind: DWORD = f.GL_FLOAT if size == 4 else f.GL_UNSIGNED_BYTE
        gl.VertexAttribPointer(index, count, kind, size == 1, cython.sizeof(Vertex), offset)
        gl.EnableVertexAttribArray(index)
        offset += count * size
    # A power of two about the origin, so that a vertex lands exactly where it says.
    gl.Viewport(-c.RASTER_LARGEST, -c.RASTER_LARGEST, 2 * c.RASTER_LARGEST, 2 * c.RASTER_LARGEST)
    gl.Enable(f.GL_SCISSOR_TEST)
    gl.Disable(f.GL_DITHER)
    plain: Recipe
    memset(cython.address(plain), 0, cython.sizeof(Recipe))
    plain.alpha_test = c.D3DCMP_ALWAYS
    return programs.use(cython.address(plain), 1)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def aim(colour: cython.pointer[Sheet], depth: cython.pointer[Sheet]) -> cython.bint:
    asked: cython.int = max(colour.fineness, 1)
    before = _target_of(colour)
    # After running out of memory, do not try again for each frame.
    fineness: cython.int = before.mirror.fineness if before and before.asked == asked else asked
    if not _aim_at(colour, depth, fineness) and (fineness == 1 or not _aim_at(colour, depth, 1)):
        return False
    _colour.asked = asked
    return True


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def give_back(sheet: cython.pointer[Sheet]) -> cython.void:
    if sheet.kept:
        targets.fetch(_target_of(sheet))


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def drop(sheet: cython.pointer[Sheet]) -> cython.void:
    target = _target_of(sheet)
    if not target:
        return
    if target in (_colour, _depth):
        _attach(cython.NULL, cython.NULL)
    targets.destroy(target)
    sheet.kept, sheet.covered = cython.NULL, Plane(cython.NULL, 0, 0, 0, 0)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def detail(sheet: cython.pointer[Sheet]) -> Plane:
    if not sheet.covered.pixels:
        return Plane(cython.NULL, 0, 0, 0, 0)
    return targets.finest(_target_of(sheet))


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def fill(sheet: cython.pointer[Sheet], area: RECT, value: DWORD, mask: DWORD) -> cython.void:
    if sheet.kept:
        targets.clear(_target_of(sheet), area, value, mask)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def draw(
    recipe: cython.pointer[Recipe], vertices: cython.pointer[Vertex], triangles: cython.int
) -> cython.void:
    area: RECT = common(recipe.scissor, _bounds(vertices, 3 * triangles))
    if not _colour or is_empty(area):
        return
    own = cython.address(_colour.mirror)
    targets.bring_up_to_date(_colour)
    _colour.drawn = around(_colour.drawn, area)
    if recipe.dither and own.known.depth == 2:
        own.dithers = True
    if _depth:
        targets.bring_up_to_date(_depth)
        if recipe.depth_write or recipe.stencil.test:
            _depth.drawn = around(_depth.drawn, area)
    targets.bind(_framebuffer)
    output.for_drawing(
        recipe, times(recipe.scissor, own.fineness), own.sheet.image.format.alpha != 0
    )
    if programs.use(recipe, own.fineness) and textures.bind_stages(recipe):
        gl.BufferData(
            f.GL_ARRAY_BUFFER, 3 * triangles * cython.sizeof(Vertex), vertices, f.GL_STREAM_DRAW
        )
        gl.DrawArrays(f.GL_TRIANGLES, 0, 3 * triangles)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _target_of(sheet: cython.pointer[Sheet]) -> cython.pointer[Target]:
    return cython.cast(cython.pointer[Target], sheet.kept) if sheet else cython.NULL


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _aim_at(
    colour: cython.pointer[Sheet], depth: cython.pointer[Sheet], fineness: cython.int
) -> cython.bint:
    if not _provide(colour, fineness) or (depth and not _provide(depth, fineness)):
        return False
    if fineness > 1:
        colour.covered = _target_of(colour).mirror.marks
    if _target_of(colour) == _colour and _target_of(depth) == _depth:
        return True
    _attach(_target_of(colour), _target_of(depth))
    if gl.CheckFramebufferStatus(f.GL_FRAMEBUFFER) == f.GL_FRAMEBUFFER_COMPLETE:
        return True
    _attach(cython.NULL, cython.NULL)
    return False


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _provide(sheet: cython.pointer[Sheet], fineness: cython.int) -> cython.bint:
    if sheet.kept and _target_of(sheet).mirror.fineness != fineness:
        if not sheet.touched:
            give_back(sheet)
        drop(sheet)
    if not sheet.kept:
        sheet.kept = targets.create(sheet, fineness)
    if sheet.kept:
        targets.note_touches(_target_of(sheet))
    return sheet.kept != cython.NULL


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _attach(colour: cython.pointer[Target], depth: cython.pointer[Target]) -> cython.void:
    global _colour, _depth
    _colour, _depth = colour, depth
    targets.bind(_framebuffer)
    _attach_at(f.GL_COLOR_ATTACHMENT0, colour)
    _attach_at(f.GL_DEPTH_STENCIL_ATTACHMENT, cython.NULL)
    if depth:
        _attach_at(depth.storage.attachment, depth)
    output.unsettle()


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _attach_at(place: DWORD, target: cython.pointer[Target]) -> cython.void:
    gl.FramebufferTexture2D(
        f.GL_FRAMEBUFFER, place, f.GL_TEXTURE_2D, target.texture if target else 0, 0
    )


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _bounds(vertices: cython.pointer[Vertex], count: cython.int) -> RECT:
    """Of the pixels that they may draw on, so that no more is read back."""
    left = right = vertices.x
    top = bottom = vertices.y
    for index in range(count):
        left, right = min(left, vertices[index].x), max(right, vertices[index].x)
        top, bottom = min(top, vertices[index].y), max(bottom, vertices[index].y)
    return RECT(
        cython.cast(cython.int, left) - 1,
        cython.cast(cython.int, top) - 1,
        cython.cast(cython.int, right) + 2,
        cython.cast(cython.int, bottom) + 2,
    )
