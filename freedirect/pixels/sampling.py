"""This module finds the source pixel for each pixel of a stretched, mirrored or rotated blit.

Along each axis, pixel n shows source pixel floor(n * source size / size), however the blit is
clipped. The destination is drawn in strips, which are ranges of columns that fit a stack buffer.
"""

import cython
from cython import address as addr
from cython import bint, cast, declare, double, inline, int, longlong, void
from cython import pointer as ptr
from cython.cimports.c_api import BYTE, DWORD, RECT, Plane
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
from cython.cimports.freedirect.pixels.sampling import OrientedSource, Stepper
from cython.cimports.libc.math import cos, pi, sin

# With fewer rows, planning the shuffles costs more than it saves.
MIN_ROWS_TO_PLAN = declare(cython.const[int], 8)


def draw_piece(job: ptr[BlitJob], rect: RECT, piece: RECT, source: ptr[Plane]) -> void:
    """Draw the part `piece` of a blit whose whole destination is `rect`."""
    width: int = rect.right - rect.left
    height: int = rect.bottom - rect.top
    left: int = piece.left - rect.left
    top: int = piece.top - rect.top
    view: OrientedSource = OrientedSource(
        source.pixels, source.bytes_per_pixel, source.pitch, source.width, source.height
    )
    if job.effects.mirror_x:
        view = _mirrored(view)
    if job.effects.mirror_y:
        view = _transposed(_mirrored(_transposed(view)))
    is_oblique: bint = job.effects.angle % 9000 != 0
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
        combine(job, piece.left, piece.top, addr(rows))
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


@inline
def _mirrored(view: OrientedSource) -> OrientedSource:
    view.origin += (view.width - 1) * view.x_stride
    view.x_stride = -view.x_stride
    return view


@inline
def _transposed(view: OrientedSource) -> OrientedSource:
    return OrientedSource(view.origin, view.y_stride, view.x_stride, view.height, view.width)


@inline
def _new_stepper(first: int, source_size: int, size: int) -> Stepper:
    start: longlong = cast(longlong, first) * source_size
    return Stepper(start // size, start % size, source_size // size, source_size % size, size)


@inline
def _advance(stepper: ptr[Stepper]) -> int:
    position: int = stepper.position
    stepper.position += stepper.quotient
    stepper.error += stepper.remainder
    if stepper.error >= stepper.size:
        stepper.error -= stepper.size
        stepper.position += 1
    return position


def _draw_stretched(
    job: ptr[BlitJob], strip: RECT, view: OrientedSource, x_stepper: Stepper, y_stepper: Stepper
) -> void:
    """Draw a strip. Each source row is resampled once, for all destination rows that show it."""
    plan = declare(RowPlan)
    gathered = declare(DWORD[STRIP_WIDTH])
    plan.width, plan.bytes_per_pixel = strip.right - strip.left, job.source.plane.bytes_per_pixel
    plan.mode = _choose_mode(view, x_stepper, plan.width, plan.bytes_per_pixel)
    for x in range(plan.width if plan.mode == GATHERED else 1):
        plan.offsets[x] = _advance(addr(x_stepper)) * view.x_stride
    if plan.mode == GATHERED and strip.bottom - strip.top >= MIN_ROWS_TO_PLAN:
        plan_shuffles(addr(plan), view.x_stride, view.width, x_stepper.size)
    is_direct: bint = job.is_plain_copy and not job.effects.source_key.mask
    dest: Plane = sub_plane(job.dest.plane, strip)
    top: int = 0
    while top < dest.height:
        y: int = y_stepper.position
        rows: int = 0
        while top + rows < dest.height and y_stepper.position == y:
            _advance(addr(y_stepper))
            rows += 1
        row: ptr[BYTE] = dest.pixels + top * dest.pitch if is_direct else cast(ptr[BYTE], gathered)
        resample(addr(plan), row, view.origin + y * view.y_stride)
        if not is_direct:
            line: Plane = Plane(row, 0, dest.width, rows, plan.bytes_per_pixel)
            combine(job, strip.left, strip.top + top, addr(line))
        elif rows > 1:
            copy_rows(
                row + dest.pitch, dest.pitch, row, 0, dest.width * dest.bytes_per_pixel, rows - 1
            )
        top += rows


@inline
def _choose_mode(view: OrientedSource, x_stepper: Stepper, width: int, pixel_size: int) -> int:
    if (
        view.x_stride == -pixel_size
        and x_stepper.quotient == 1
        and not x_stepper.remainder
        and pixel_size != 3
    ):
        return MIRRORED
    doubles: bint = not x_stepper.quotient and 2 * x_stepper.remainder == x_stepper.size
    in_pairs: bint = not x_stepper.error and not width & 1
    return (
        DOUBLED
        if view.x_stride == pixel_size and doubles and in_pairs and pixel_size != 3
        else GATHERED
    )


def _draw_rotated(job: ptr[BlitJob], rect: RECT, strip: RECT, view: OrientedSource) -> void:
    """Draw a strip rotated about the centre of `rect`.

    Whatever rotates out of `rect` is cut off, and pixels that the source does not cover are kept.
    """
    offsets = declare(int[STRIP_WIDTH])
    gathered = declare(DWORD[STRIP_WIDTH])
    width: double = rect.right - rect.left
    height: double = rect.bottom - rect.top
    sine: double = sin(job.effects.angle * pi / 18000)
    cosine: double = cos(job.effects.angle * pi / 18000)
    for y in range(strip.top, strip.bottom):
        line: Plane = Plane(cast(ptr[BYTE], gathered), 0, 0, 1, job.source.plane.bytes_per_pixel)
        start_x: int = strip.left
        dy: double = y - rect.top + 0.5 - height / 2
        for x in range(strip.left, strip.right):
            dx: double = x - rect.left + 0.5 - width / 2
            u: double = ((dx * cosine + dy * sine) / width + 0.5) * view.width
            v: double = ((dy * cosine - dx * sine) / height + 0.5) * view.height
            if 0 <= u < view.width and 0 <= v < view.height:
                offsets[line.width] = cast(int, u) * view.x_stride + cast(int, v) * view.y_stride
                line.width += 1
            elif line.width:
                break
            else:
                start_x = x + 1
        if line.width:
            gather(addr(line), view.origin, offsets)
            combine(job, start_x, y, addr(line))
