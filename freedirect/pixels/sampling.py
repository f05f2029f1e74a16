"""Finds the source pixel for each target pixel: stretched, mirrored or turned.

Pixel n of a side shows source pixel floor(n * source size / size), wherever the clipping falls.
"""

import cython
from cython.cimports.freedirect.pixels.combine import Job, combine
from cython.cimports.freedirect.pixels.plane import STRIP, load, part, store
from cython.cimports.libc.math import cos, pi, sin
from cython.cimports.table import BYTE, DWORD, RECT, Plane

# Doubling and mirroring are most of what games ask, and become vectors.
ANY = cython.declare(cython.const[cython.int], 0)
DOUBLED = cython.declare(cython.const[cython.int], 1)
MIRRORED = cython.declare(cython.const[cython.int], 2)

# The source as the target's axes see it: its first pixel, and the bytes to the next along each.
View = cython.struct(
    origin=cython.pointer[BYTE],
    across=cython.int,
    down=cython.int,
    width=cython.int,
    height=cython.int,
)

# Counts floor(n * source size / size) for one n after another, exactly.
Steps = cython.struct(
    position=cython.int, error=cython.uint, whole=cython.int, rest=cython.uint, size=cython.uint
)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def draw(
    job: cython.pointer[Job], area: RECT, piece: RECT, source: cython.pointer[Plane]
) -> cython.void:
    """Draw the part `piece` of what fills `area`."""
    width: cython.int = area.right - area.left
    height: cython.int = area.bottom - area.top
    left: cython.int = piece.left - area.left
    top: cython.int = piece.top - area.top
    view: View = View(source.pixels, source.depth, source.pitch, source.width, source.height)
    if job.effects.mirror_x:
        view = _mirrored(view)
    if job.effects.mirror_y:
        view = _transposed(_mirrored(_transposed(view)))
    slanted: cython.bint = job.effects.angle % 9000 != 0
    for _ in range(0 if slanted else job.effects.angle // 9000):
        view = _mirrored(_transposed(view))

    if (
        not slanted
        and view.across == source.depth
        and view.width == width
        and view.height == height
    ):
        rows: Plane = Plane(view.origin, view.down, width, height, source.depth)
        rows = part(rows, RECT(left, top, piece.right - area.left, piece.bottom - area.top))
        combine(job, piece.left, piece.top, cython.address(rows))
        return
    strip: RECT = piece
    while strip.left < piece.right:
        strip.right = min(strip.left + STRIP, piece.right)
        if slanted:
            _slant(job, area, strip, view)
        else:
            across: Steps = _steps(strip.left - area.left, view.width, width)
            _stretch(job, strip, view, across, _steps(top, view.height, height))
        strip.left = strip.right


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _mirrored(view: View) -> View:
    view.origin += (view.width - 1) * view.across
    view.across = -view.across
    return view


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _transposed(view: View) -> View:
    return View(view.origin, view.down, view.across, view.height, view.width)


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
    job: cython.pointer[Job], strip: RECT, view: View, across: Steps, down: Steps
) -> cython.void:
    """Gather each source row once, for all the target rows that show it."""
    offsets: cython.int[STRIP]
    gathered: DWORD[STRIP]
    line: Plane = Plane(
        cython.cast(cython.pointer[BYTE], gathered),
        0,
        strip.right - strip.left,
        0,
        job.source.plane.depth,
    )
    in_place: cython.bint = job.simple and not job.effects.source_key.mask
    manner: cython.int = _manner(view, across, line)
    for x in range(line.width):
        offsets[x] = _advance(cython.address(across)) * view.across
    top: cython.int = strip.top
    while top < strip.bottom:
        y: cython.int = down.position
        rows: cython.int = 0
        while top + rows < strip.bottom and down.position == y:
            _advance(cython.address(down))
            rows += 1
        if in_place:
            line.pixels = part(job.target.plane, RECT(strip.left, top, strip.left, top)).pixels
        _resample(cython.address(line), view.origin + y * view.down, offsets, manner)
        line.height = rows - in_place
        if line.height:
            combine(job, strip.left, top + in_place, cython.address(line))
        top += rows


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _manner(view: View, across: Steps, line: Plane) -> cython.int:
    if view.across == -line.depth and across.whole == 1 and not across.rest:
        return MIRRORED
    halves: cython.bint = not across.whole and 2 * across.rest == across.size
    in_pairs: cython.bint = not across.error and not line.width & 1
    return DOUBLED if view.across == line.depth and halves and in_pairs else ANY


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _resample(
    line: cython.pointer[Plane],
    origin: cython.pointer[BYTE],
    offsets: cython.pointer[cython.int],
    manner: cython.int,
) -> cython.void:
    if manner == ANY or line.depth == 3:
        gather(line, origin, offsets)
    elif line.depth == 1:
        _resample_at(line.pixels, origin + offsets[0], line.width, manner, 1)
    elif line.depth == 2:
        _resample_at(line.pixels, origin + offsets[0], line.width, manner, 2)
    else:
        _resample_at(line.pixels, origin + offsets[0], line.width, manner, 4)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _resample_at(
    to: cython.pointer[BYTE],
    first: cython.pointer[BYTE],
    count: cython.int,
    manner: cython.int,
    depth: cython.int,
) -> cython.void:
    if manner == MIRRORED:
        for x in range(count):
            store(to + x * depth, depth, load(first - x * depth, depth))
        return
    for x in range(count // 2):
        pixel: DWORD = load(first + x * depth, depth)
        store(to + 2 * x * depth, depth, pixel)
        store(to + (2 * x + 1) * depth, depth, pixel)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _slant(job: cython.pointer[Job], area: RECT, strip: RECT, view: View) -> cython.void:
    """Turn about the middle of `area`. Corners that leave it are cut; the gaps are not drawn."""
    offsets: cython.int[STRIP]
    gathered: DWORD[STRIP]
    width: cython.double = area.right - area.left
    height: cython.double = area.bottom - area.top
    sine: cython.double = sin(job.effects.angle * pi / 18000)
    cosine: cython.double = cos(job.effects.angle * pi / 18000)
    for y in range(strip.top, strip.bottom):
        line: Plane = Plane(
            cython.cast(cython.pointer[BYTE], gathered), 0, 0, 1, job.source.plane.depth
        )
        first: cython.int = strip.left
        below: cython.double = y - area.top + 0.5 - height / 2
        for x in range(strip.left, strip.right):
            beside: cython.double = x - area.left + 0.5 - width / 2
            u: cython.double = ((beside * cosine + below * sine) / width + 0.5) * view.width
            v: cython.double = ((below * cosine - beside * sine) / height + 0.5) * view.height
            if 0 <= u < view.width and 0 <= v < view.height:
                offsets[line.width] = (
                    cython.cast(cython.int, u) * view.across
                    + cython.cast(cython.int, v) * view.down
                )
                line.width += 1
            elif line.width:
                break
            else:
                first = x + 1
        if line.width:
            gather(cython.address(line), view.origin, offsets)
            combine(job, first, y, cython.address(line))


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def gather(
    line: cython.pointer[Plane], origin: cython.pointer[BYTE], offsets: cython.pointer[cython.int]
) -> cython.void:
    """Fill a row with the pixels that lie `offsets` bytes from `origin`."""
    if line.depth == 1:
        _gather_at(line.pixels, origin, offsets, line.width, 1)
    elif line.depth == 2:
        _gather_at(line.pixels, origin, offsets, line.width, 2)
    elif line.depth == 3:
        _gather_at(line.pixels, origin, offsets, line.width, 3)
    else:
        _gather_at(line.pixels, origin, offsets, line.width, 4)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _gather_at(
    to: cython.pointer[BYTE],
    origin: cython.pointer[BYTE],
    offsets: cython.pointer[cython.int],
    count: cython.int,
    depth: cython.int,
) -> cython.void:
    """Eight at a time, since the compiler does not unroll a loop of unknown length."""
    end: cython.pointer[cython.int] = offsets + count
    together: cython.int = 4 // depth  # pixels in one store
    while end - offsets >= 8:
        for group in range(8 // together):
            word: DWORD = 0
            for x in range(together):
                word |= load(origin + offsets[group * together + x], depth) << 8 * depth * x
            store(to + group * together * depth, together * depth, word)
        to += 8 * depth
        offsets += 8
    for x in range(end - offsets):
        store(to + x * depth, depth, load(origin + offsets[x], depth))
