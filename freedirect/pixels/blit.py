"""Whole blits: clipping, stretching and overlap. Those that return false ran out of memory."""

import cython
from cython.cimports.freedirect.pixels.plane import load, part, store
from cython.cimports.freedirect.pixels.rect import common, is_empty
from cython.cimports.freedirect.pixels.rows import copy, fill
from cython.cimports.libc.stdlib import free, malloc
from cython.cimports.table import BYTE, DWORD, RECT, Key, Plane

# A stretch works on this many columns at a time, so that its tables fit a small stack.
STRIP = cython.declare(cython.const[cython.int], 512)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def move(target: cython.pointer[Plane], source: cython.pointer[Plane], key: Key) -> cython.bint:
    """Copy between planes of one size, which may overlap."""
    if not _overlap(target, source):
        copy(target, source, key)
        return True
    whole: RECT = RECT(0, 0, target.width, target.height)
    clip: Clip = Clip(whole, cython.address(whole), 1)
    return blit(target, whole, cython.address(clip), source, key)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def blit(
    target: cython.pointer[Plane],
    area: RECT,
    clip: cython.pointer[Clip],
    source: cython.pointer[Plane],
    key: Key,
) -> cython.bint:
    """Stretch `source` over `area`. Clipping hides pixels, and never moves the others."""
    visible: RECT = common(area, clip.bounds)
    if is_empty(visible):
        return True
    touched: Plane = part(target[0], visible)
    safe: Plane = source[0]
    if _overlap(cython.address(touched), source):
        safe.pitch = source.width * source.depth
        safe.pixels = cython.cast(cython.pointer[BYTE], malloc(safe.pitch * safe.height))
        if not safe.pixels:
            return False
        copy(cython.address(safe), source, Key(0, 0))
    for index in range(clip.count):
        piece: RECT = common(visible, clip.rects[index])
        if not is_empty(piece):
            _draw_piece(target, area, piece, cython.address(safe), key)
    if safe.pixels != source.pixels:
        free(safe.pixels)
    return True


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def paint(
    target: cython.pointer[Plane], area: RECT, clip: cython.pointer[Clip], colour: DWORD
) -> cython.void:
    for index in range(clip.count):
        piece: RECT = common(common(area, clip.bounds), clip.rects[index])
        if not is_empty(piece):
            painted: Plane = part(target[0], piece)
            fill(cython.address(painted), colour)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _overlap(a: cython.pointer[Plane], b: cython.pointer[Plane]) -> cython.bint:
    """Whether two planes share a byte. Planes of different pitch are given the benefit of no doubt."""
    if a.pixels > b.pixels:
        a, b = b, a
    distance: cython.size_t = b.pixels - a.pixels
    if distance >= cython.cast(cython.size_t, a.height * a.pitch):
        return False
    if a.pitch != b.pitch:
        return True
    column: cython.int = distance % a.pitch
    return column < a.width * a.depth or column + b.width * b.depth > a.pitch


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _draw_piece(
    target: cython.pointer[Plane], area: RECT, piece: RECT, source: cython.pointer[Plane], key: Key
) -> cython.void:
    width: cython.int = area.right - area.left
    height: cython.int = area.bottom - area.top
    to: Plane = part(target[0], piece)
    left: cython.int = piece.left - area.left
    top: cython.int = piece.top - area.top
    if width == source.width and height == source.height:
        origin: Plane = part(source[0], RECT(left, top, left + to.width, top + to.height))
        copy(cython.address(to), cython.address(origin), key)
        return
    done: cython.int = 0
    while done < to.width:
        strip: Plane = part(to, RECT(done, 0, min(done + STRIP, to.width), to.height))
        _stretch(
            cython.address(strip),
            source,
            _steps(left + done, source.width, width),
            _steps(top, source.height, height),
            key,
        )
        done += STRIP


# Counts `floor(n * source size / target size)` for one n after another, exactly.
Steps = cython.struct(
    position=cython.int, error=cython.uint, whole=cython.int, rest=cython.uint, size=cython.uint
)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _steps(first: cython.int, source_size: cython.int, size: cython.int) -> Steps:
    start: cython.longlong = cython.cast(cython.longlong, first) * source_size
    return Steps(start // size, start % size, source_size // size, source_size % size, size)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _advance(steps: cython.pointer[Steps]) -> cython.int:
    position: cython.int = steps.position
    steps.position += steps.whole
    steps.error += steps.rest
    if steps.error >= steps.size:
        steps.error -= steps.size
        steps.position += 1
    return position


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _stretch(
    target: cython.pointer[Plane],
    source: cython.pointer[Plane],
    across: Steps,
    down: Steps,
    key: Key,
) -> cython.void:
    """Gather each source row once, then copy it to all the target rows that show it."""
    offsets: cython.int[512]
    gathered: DWORD[512]
    for x in range(target.width):
        offsets[x] = _advance(cython.address(across)) * source.depth
    line: Plane = Plane(
        cython.cast(cython.pointer[BYTE], gathered), 0, target.width, 1, target.depth
    )
    rows: Plane = target[0]
    left: cython.int = target.height
    while left:
        y: cython.int = _advance(cython.address(down))
        rows.height = 1
        while rows.height < left and down.position == y:
            _advance(cython.address(down))
            rows.height += 1
        origin: cython.pointer[BYTE] = source.pixels + y * source.pitch
        if line.depth == 1:
            _gather(line.pixels, origin, offsets, line.width, 1)
        elif line.depth == 2:
            _gather(line.pixels, origin, offsets, line.width, 2)
        elif line.depth == 3:
            _gather(line.pixels, origin, offsets, line.width, 3)
        else:
            _gather(line.pixels, origin, offsets, line.width, 4)
        copy(cython.address(rows), cython.address(line), key)
        rows.pixels += rows.height * rows.pitch
        left -= rows.height


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _gather(
    to: cython.pointer[BYTE],
    origin: cython.pointer[BYTE],
    offsets: cython.pointer[cython.int],
    count: cython.int,
    depth: cython.int,
) -> cython.void:
    for x in range(count):
        store(to + x * depth, depth, load(origin + offsets[x], depth))
