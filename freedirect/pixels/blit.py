"""Whole blits: clipping, overlap and packed formats. Those that return false ran out of memory."""

import cython
from cython.cimports import table as c
from cython.cimports.freedirect.pixels.combine import Job, prepare
from cython.cimports.freedirect.pixels.packing import pack, unpack, whole_cells
from cython.cimports.freedirect.pixels.plane import UNPACKED_YUV, no_key, part
from cython.cimports.freedirect.pixels.rect import common, is_empty, moved, same_size
from cython.cimports.freedirect.pixels.rows import copy, fill
from cython.cimports.freedirect.pixels.sampling import draw
from cython.cimports.libc.stdlib import free, malloc
from cython.cimports.table import BYTE, DWORD, RECT, Effects, Image, Key, Plane


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def move_overlapping(
    target: cython.pointer[Plane], source: cython.pointer[Plane], key: Key
) -> cython.bint:
    to: Plane = target[0]
    origin: Plane = source[0]
    # If no row overlaps its own source, nor any of `copy`'s blocks, the order of rows is enough.
    apart: cython.int = max(to.width * to.depth, 64)
    if to.pitch == origin.pitch and not -apart < to.pixels - origin.pixels < apart:
        if to.pixels > origin.pixels:
            to, origin = _upside_down(to), _upside_down(origin)
        copy(cython.address(to), cython.address(origin), key)
        return True
    origin = _duplicate(source)
    if origin.pixels:
        copy(target, cython.address(origin), key)
        free(origin.pixels)
    return origin.pixels != cython.NULL


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def blit(
    target: cython.pointer[Image],
    area: RECT,
    clip: cython.pointer[Clip],
    source: cython.pointer[Image],
    taken: RECT,
    effects: cython.pointer[Effects],
) -> cython.bint:
    """Fill `area` with the part `taken` of the source, as if that were copied beforehand."""
    visible: RECT = common(area, clip.bounds)
    if is_empty(visible):
        return True
    if clip.count == 1 and same_size(area, taken) and _is_plain(target, source, effects):
        visible = common(visible, clip.rects[0])
        shown: RECT = moved(visible, taken.left - area.left, taken.top - area.top)
        to: Plane = part(target.plane, visible)
        unchanged: Plane = part(source.plane, shown)
        return is_empty(visible) or move(
            cython.address(to), cython.address(unchanged), effects.source_key
        )
    origin: Image = Image(part(source.plane, taken), source.format)
    touched: Plane = part(target.plane, visible)
    own_source: cython.bint = True
    if not source.plane.depth:
        origin = unpack(source, taken)
    elif target.plane.depth and overlap(cython.address(touched), cython.address(origin.plane)):
        origin.plane = _duplicate(cython.address(origin.plane))
    else:
        own_source = False
    canvas: Image = target[0]
    cells: RECT = RECT(0, 0, 0, 0)
    if not target.plane.depth:
        cells = whole_cells(target, visible)
        canvas = unpack(target, cells)

    enough_memory: cython.bint = (
        origin.plane.pixels != cython.NULL and canvas.plane.pixels != cython.NULL
    )
    job: Job
    prepare(cython.address(job), cython.address(canvas), cython.address(origin), effects)
    area = moved(area, -cells.left, -cells.top)
    for index in range(clip.count if enough_memory else 0):
        piece: RECT = moved(common(visible, clip.rects[index]), -cells.left, -cells.top)
        if not is_empty(piece):
            draw(cython.address(job), area, piece, cython.address(origin.plane))

    if not target.plane.depth:
        if enough_memory:
            pack(target, cells, cython.address(canvas))
        free(canvas.plane.pixels)
    if own_source:
        free(origin.plane.pixels)
    return enough_memory


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def paint(
    target: cython.pointer[Image],
    area: RECT,
    clip: cython.pointer[Clip],
    colour: DWORD,
    effects: cython.pointer[Effects],
) -> cython.bint:
    """Fill with a colour as it lies in memory; for YV12, which has none, with 0x00YYUUVV."""
    if target.plane.depth and effects.rop == c.ROP_COPY and not effects.target_key.mask:
        for index in range(clip.count):
            piece: RECT = common(common(area, clip.bounds), clip.rects[index])
            if not is_empty(piece):
                painted: Plane = part(target.plane, piece)
                fill(cython.address(painted), colour)
        return True
    dot: Image = Image(
        Plane(
            cython.cast(cython.pointer[BYTE], cython.address(colour)), 4, 1, 1, target.plane.depth
        ),
        target.format,
    )
    if target.format.kind == c.KIND_INDEXED:
        dot.plane.depth = 1
    elif target.format.kind == c.KIND_YV12:
        dot.plane.depth, dot.format.kind, dot.format.id = 4, c.KIND_YUV, UNPACKED_YUV
    return blit(target, area, clip, cython.address(dot), RECT(0, 0, 1, 1), effects)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _is_plain(
    target: cython.pointer[Image], source: cython.pointer[Image], effects: cython.pointer[Effects]
) -> cython.bint:
    turns: cython.bint = effects.mirror_x or effects.mirror_y or effects.angle
    mixes: cython.bint = (
        effects.rop != c.ROP_COPY or effects.target_key.mask or effects.tone != cython.NULL
    )
    return not turns and not mixes and can_move(target, source, effects.source_key)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _upside_down(plane: Plane) -> Plane:
    plane.pixels += (plane.height - 1) * plane.pitch
    plane.pitch = -plane.pitch
    return plane


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _duplicate(original: cython.pointer[Plane]) -> Plane:
    """The caller frees its pixels, which are null if there is no memory."""
    duplicate: Plane = original[0]
    duplicate.pitch = original.width * original.depth
    duplicate.pixels = cython.cast(cython.pointer[BYTE], malloc(duplicate.pitch * duplicate.height))
    if duplicate.pixels:
        copy(cython.address(duplicate), original, no_key())
    return duplicate
