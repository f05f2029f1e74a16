"""This module finds the source pixel for each pixel of a stretched, mirrored or rotated blit.

Along each axis, pixel n shows source pixel floor(n * source size / size), however the blit is
clipped. The destination is drawn in strips, which are ranges of columns that fit a stack buffer.
"""

from cython import address as addr
from cython import bint, cast, declare, double, inline, int, void
from cython import pointer as ptr
from cython.cimports.c_api import BYTE, DWORD, RECT, Plane
from cython.cimports.freedirect.pixels.combine import BlitJob, combine
from cython.cimports.freedirect.pixels.gather import RowPlan, RowTables, gather, plan_rows, resample
from cython.cimports.freedirect.pixels.plane import STRIP_WIDTH, sub_plane
from cython.cimports.freedirect.pixels.sampling import BATCH_SIZE, OrientedSource
from cython.cimports.freedirect.pixels.stepper import Stepper, new_stepper
from cython.cimports.libc.math import cos, pi, sin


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
            x_stepper: Stepper = new_stepper(strip.left - rect.left, view.width, width)
            _draw_stretched(job, strip, view, x_stepper, new_stepper(top, view.height, height))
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
def _draw_stretched(
    job: ptr[BlitJob], strip: RECT, view: OrientedSource, x_stepper: Stepper, y_stepper: Stepper
) -> void:
    """Draw a strip, either straight on the destination or in batches of rows through a buffer."""
    plan = declare(RowPlan)
    tables = declare(RowTables)
    buffer = declare(BYTE[BATCH_SIZE])
    plan.tables = addr(tables)
    rows: Plane = sub_plane(job.dest.plane, strip)
    rows.bytes_per_pixel = job.source.plane.bytes_per_pixel
    plan.source, plan.y_stride, plan.y_stepper = view.origin, view.y_stride, y_stepper
    plan_rows(addr(plan), addr(rows), addr(x_stepper), view.x_stride, view.width)
    if job.is_plain_copy and not job.effects.source_key.mask:
        resample(addr(plan), addr(rows))
        return
    rows.pixels, rows.pitch = buffer, rows.width * rows.bytes_per_pixel
    while strip.top < strip.bottom:
        rows.height = min(BATCH_SIZE // rows.pitch, strip.bottom - strip.top)
        resample(addr(plan), addr(rows))
        combine(job, strip.left, strip.top, addr(rows))
        strip.top += rows.height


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
