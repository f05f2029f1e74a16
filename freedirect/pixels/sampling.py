"""This module finds the source pixel for each pixel of a stretched, mirrored or rotated blit.

Along each axis, pixel n shows source pixel floor(n * source size / size), however the blit is
clipped.
"""

import cython
from cython.cimports.freedirect.pixels.combine import BlitJob, combine
from cython.cimports.freedirect.pixels.gather import (
    DOUBLED,
    GATHERED,
    MIRRORED,
    RowPlan,
    gather,
    plan_shuffles,
    resample,
)
from cython.cimports.freedirect.pixels.plane import STRIP_WIDTH, sub_plane
from cython.cimports.freedirect.pixels.rows import copy_rows
from cython.cimports.libc.math import cos, pi, sin
from cython.cimports.table import BYTE, DWORD, RECT, Plane

# With fewer rows, planning the shuffles costs more than it saves.
MIN_ROWS_TO_PLAN = cython.declare(cython.const[cython.int], 8)

# The source after mirroring and rotation: its first pixel, and the bytes to the next pixel along
# each axis of the destination.
SourceView = cython.struct(
    origin=cython.pointer[BYTE],
    x_stride=cython.int,
    y_stride=cython.int,
    width=cython.int,
    height=cython.int,
)

# An exact, Bresenham-style counter of floor(n * source size / size) for successive values of n.
Stepper = cython.struct(
    position=cython.int,
    error=cython.uint,
    quotient=cython.int,
    remainder=cython.uint,
    size=cython.uint,
)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def draw_piece(
    job: cython.pointer[BlitJob], rect: RECT, piece: RECT, source: cython.pointer[Plane]
) -> cython.void:
    """Draw the part `piece` of a blit whose whole destination is `rect`."""
    width: cython.int = rect.right - rect.left
    height: cython.int = rect.bottom - rect.top
    left: cython.int = piece.left - rect.left
    top: cython.int = piece.top - rect.top
    view: SourceView = SourceView(
        source.pixels, source.bytes_per_pixel, source.pitch, source.width, source.height
    )
    if job.effects.mirror_x:
        view = _mirrored(view)
    if job.effects.mirror_y:
        view = _transposed(_mirrored(_transposed(view)))
    is_oblique: cython.bint = job.effects.angle % 9000 != 0
    for _ in range(0 if is_oblique else job.effects.angle // 9000):
        view = _mirrored(_transposed(view))

    if (
        not is_oblique
        and view.x_stride == source.bytes_per_pixel
        and view.width == width
        and view.height == height
    ):
        rows: Plane = Plane(view.origin, view.y_stride, width, height, source.bytes_per_pixel)
        rows = sub_plane(rows, RECT(left, top, piece.right - rect.left, piece.bottom - rect.top))
        combine(job, piece.left, piece.top, cython.address(rows))
        return
    strip: RECT = piece
    while strip.left < piece.right:
        strip.right = min(strip.left + STRIP_WIDTH, piece.right)
        if is_oblique:
            _draw_rotated(job, rect, strip, view)
        else:
            x_stepper: Stepper = _new_stepper(strip.left - rect.left, view.width, width)
            _draw_stretched(job, strip, view, x_stepper, _new_stepper(top, view.height, height))
        strip.left = strip.right


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _mirrored(view: SourceView) -> SourceView:
    view.origin += (view.width - 1) * view.x_stride
    view.x_stride = -view.x_stride
    return view


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _transposed(view: SourceView) -> SourceView:
    return SourceView(view.origin, view.y_stride, view.x_stride, view.height, view.width)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _new_stepper(first: cython.int, source_size: cython.int, size: cython.int) -> Stepper:
    start: cython.longlong = cython.cast(cython.longlong, first) * source_size
    return Stepper(start // size, start % size, source_size // size, source_size % size, size)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _advance(stepper: cython.pointer[Stepper]) -> cython.int:
    position: cython.int = stepper.position
    stepper.position += stepper.quotient
    stepper.error += stepper.remainder
    if stepper.error >= stepper.size:
        stepper.error -= stepper.size
        stepper.position += 1
    return position


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _draw_stretched(
    job: cython.pointer[BlitJob],
    strip: RECT,
    view: SourceView,
    x_stepper: Stepper,
    y_stepper: Stepper,
) -> cython.void:
    """Draw a strip. Each source row is resampled once, for all destination rows that show it."""
    plan: RowPlan
    gathered: DWORD[STRIP_WIDTH]
    plan.width, plan.bytes_per_pixel = strip.right - strip.left, job.source.plane.bytes_per_pixel
    plan.mode = _choose_mode(view, x_stepper, plan.width, plan.bytes_per_pixel)
    for x in range(plan.width if plan.mode == GATHERED else 1):
        plan.offsets[x] = _advance(cython.address(x_stepper)) * view.x_stride
    if plan.mode == GATHERED and strip.bottom - strip.top >= MIN_ROWS_TO_PLAN:
        plan_shuffles(cython.address(plan), view.x_stride, view.width, x_stepper.size)
    in_place: cython.bint = job.is_plain_copy and not job.effects.source_key.mask
    dest: Plane = sub_plane(job.dest.plane, strip)
    top: cython.int = 0
    while top < dest.height:
        y: cython.int = y_stepper.position
        rows: cython.int = 0
        while top + rows < dest.height and y_stepper.position == y:
            _advance(cython.address(y_stepper))
            rows += 1
        row: cython.pointer[BYTE] = (
            dest.pixels + top * dest.pitch
            if in_place
            else cython.cast(cython.pointer[BYTE], gathered)
        )
        resample(cython.address(plan), row, view.origin + y * view.y_stride)
        if not in_place:
            line: Plane = Plane(row, 0, dest.width, rows, plan.bytes_per_pixel)
            combine(job, strip.left, strip.top + top, cython.address(line))
        elif rows > 1:
            copy_rows(
                row + dest.pitch, dest.pitch, row, 0, dest.width * dest.bytes_per_pixel, rows - 1
            )
        top += rows


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _choose_mode(
    view: SourceView, x_stepper: Stepper, width: cython.int, pixel_size: cython.int
) -> cython.int:
    if (
        view.x_stride == -pixel_size
        and x_stepper.quotient == 1
        and not x_stepper.remainder
        and pixel_size != 3
    ):
        return MIRRORED
    doubles: cython.bint = not x_stepper.quotient and 2 * x_stepper.remainder == x_stepper.size
    in_pairs: cython.bint = not x_stepper.error and not width & 1
    return (
        DOUBLED
        if view.x_stride == pixel_size and doubles and in_pairs and pixel_size != 3
        else GATHERED
    )


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _draw_rotated(
    job: cython.pointer[BlitJob], rect: RECT, strip: RECT, view: SourceView
) -> cython.void:
    """Draw a strip rotated about the centre of `rect`.

    Corners are cut off, and gaps are not drawn.
    """
    offsets: cython.int[STRIP_WIDTH]
    gathered: DWORD[STRIP_WIDTH]
    width: cython.double = rect.right - rect.left
    height: cython.double = rect.bottom - rect.top
    sine: cython.double = sin(job.effects.angle * pi / 18000)
    cosine: cython.double = cos(job.effects.angle * pi / 18000)
    for y in range(strip.top, strip.bottom):
        line: Plane = Plane(
            cython.cast(cython.pointer[BYTE], gathered), 0, 0, 1, job.source.plane.bytes_per_pixel
        )
        first: cython.int = strip.left
        dy: cython.double = y - rect.top + 0.5 - height / 2
        for x in range(strip.left, strip.right):
            dx: cython.double = x - rect.left + 0.5 - width / 2
            u: cython.double = ((dx * cosine + dy * sine) / width + 0.5) * view.width
            v: cython.double = ((dy * cosine - dx * sine) / height + 0.5) * view.height
            if 0 <= u < view.width and 0 <= v < view.height:
                offsets[line.width] = (
                    cython.cast(cython.int, u) * view.x_stride
                    + cython.cast(cython.int, v) * view.y_stride
                )
                line.width += 1
            elif line.width:
                break
            else:
                first = x + 1
        if line.width:
            gather(cython.address(line), view.origin, offsets)
            combine(job, first, y, cython.address(line))
