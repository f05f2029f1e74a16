"""Finds the source pixel for each target pixel: stretched, mirrored or turned.

Pixel n of a side shows source pixel floor(n * source size / size), wherever the clipping falls.
"""

import cython
from cython.cimports.freedirect.pixels.combine import Job, combine
from cython.cimports.freedirect.pixels.gathering import (
    ANY,
    DOUBLED,
    MIRRORED,
    Plan,
    gather,
    plan_shuffles,
    resample,
)
from cython.cimports.freedirect.pixels.plane import STRIP, part
from cython.cimports.freedirect.pixels.rows import copy_rows
from cython.cimports.libc.math import cos, pi, sin
from cython.cimports.table import BYTE, DWORD, RECT, Plane

# With fewer rows, planning their shuffles costs more than it saves.
WORTH_PLANNING = cython.declare(cython.const[cython.int], 8)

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
    plan: Plan
    gathered: DWORD[STRIP]
    plan.width, plan.depth = strip.right - strip.left, job.source.plane.depth
    plan.manner = _manner(view, across, plan.width, plan.depth)
    for x in range(plan.width if plan.manner == ANY else 1):
        plan.offsets[x] = _advance(cython.address(across)) * view.across
    if plan.manner == ANY and strip.bottom - strip.top >= WORTH_PLANNING:
        plan_shuffles(cython.address(plan), view.across, view.width, across.size)
    in_place: cython.bint = job.simple and not job.effects.source_key.mask
    target: Plane = part(job.target.plane, strip)
    top: cython.int = 0
    while top < target.height:
        y: cython.int = down.position
        rows: cython.int = 0
        while top + rows < target.height and down.position == y:
            _advance(cython.address(down))
            rows += 1
        row: cython.pointer[BYTE] = (
            target.pixels + top * target.pitch
            if in_place
            else cython.cast(cython.pointer[BYTE], gathered)
        )
        resample(cython.address(plan), row, view.origin + y * view.down)
        if not in_place:
            line: Plane = Plane(row, 0, target.width, rows, plan.depth)
            combine(job, strip.left, strip.top + top, cython.address(line))
        elif rows > 1:
            copy_rows(
                row + target.pitch, target.pitch, row, 0, target.width * target.depth, rows - 1
            )
        top += rows


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _manner(view: View, across: Steps, width: cython.int, depth: cython.int) -> cython.int:
    if view.across == -depth and across.whole == 1 and not across.rest and depth != 3:
        return MIRRORED
    halves: cython.bint = not across.whole and 2 * across.rest == across.size
    in_pairs: cython.bint = not across.error and not width & 1
    return DOUBLED if view.across == depth and halves and in_pairs and depth != 3 else ANY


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
