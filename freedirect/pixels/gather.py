"""This module has the inner loops of stretching, which fill rows from given source offsets."""

import cython
from cython import address as addr
from cython import bint, declare, inline, int, void
from cython import pointer as ptr
from cython.cimports.c_api import BYTE, DWORD, Plane
from cython.cimports.freedirect.pixels.gather import (
    DOUBLED,
    GATHERED,
    MIN_PIXELS_PER_SHUFFLE,
    MIRRORED,
    SHUFFLED,
    RowPlan,
    Shuffle,
)
from cython.cimports.freedirect.pixels.plane import load_pixel, store_pixel
from cython.cimports.freedirect.pixels.rows import copy_rows
from cython.cimports.freedirect.pixels.stepper import Stepper, advance
from cython.cimports.freedirect.pixels.vectors import (
    VECTOR_SIZE,
    Vector,
    can_shuffle,
    double_pixels,
    load_vector,
    make_vector,
    reverse_pixels,
    shuffled,
    splat,
    store_vector,
)

# With fewer rows, planning the shuffles costs more than it saves.
MIN_ROWS_TO_PLAN = declare(cython.const[int], 8)

_can_shuffle = declare(bint, can_shuffle())


def plan_rows(
    plan: ptr[RowPlan], strip: ptr[Plane], x_stepper: ptr[Stepper], x_stride: int, source_width: int
) -> void:
    """Plan how to fill a strip from rows of `source_width` pixels that are `x_stride` apart."""
    stepper: Stepper = x_stepper[0]
    plan.width, plan.bytes_per_pixel = strip.width, strip.bytes_per_pixel
    plan.mode = _choose_mode(stepper, x_stride, strip.width, strip.bytes_per_pixel)
    for x in range(plan.width if plan.mode == GATHERED else 1):
        plan.offsets[x] = advance(addr(stepper)) * x_stride
    if plan.mode == GATHERED and strip.height >= MIN_ROWS_TO_PLAN:
        _plan_shuffles(plan, x_stride, source_width, stepper.size)


@inline
def _choose_mode(x_stepper: Stepper, x_stride: int, width: int, pixel_size: int) -> int:
    if pixel_size == 3 or width * pixel_size < VECTOR_SIZE:
        return GATHERED
    if x_stride == -pixel_size and x_stepper.quotient == 1 and not x_stepper.remainder:
        return MIRRORED
    doubles: bint = not x_stepper.quotient and 2 * x_stepper.remainder == x_stepper.size
    in_pairs: bint = not x_stepper.error and not width & 1
    return DOUBLED if x_stride == pixel_size and doubles and in_pairs else GATHERED


def _plan_shuffles(plan: ptr[RowPlan], x_stride: int, source_width: int, width: int) -> void:
    """Switch the plan to byte shuffles if they are possible and faster.

    A row of `source_width` pixels, `x_stride` bytes apart, is stretched to `width` pixels.
    """
    pixel_size: int = plan.bytes_per_pixel
    pixels_per_vector: int = VECTOR_SIZE // pixel_size
    pixels_per_shuffle: int = (
        pixels_per_vector
        if width >= source_width
        else (pixels_per_vector - 1) * width // source_width + 1
    )
    is_contiguous: bint = (
        x_stride in (pixel_size, -pixel_size)
        and min(source_width, plan.width) * pixel_size >= VECTOR_SIZE
    )
    if not _can_shuffle or not is_contiguous or pixels_per_shuffle < MIN_PIXELS_PER_SHUFFLE:
        return
    plan.mode, plan.pixels_per_shuffle = SHUFFLED, pixels_per_shuffle
    # No vector may pass the end of either row.
    plan.shuffle_count = (plan.width * pixel_size - VECTOR_SIZE) // (
        pixels_per_shuffle * pixel_size
    ) + 1
    max_offset: int = (source_width * pixel_size if x_stride > 0 else pixel_size) - VECTOR_SIZE
    for index in range(plan.shuffle_count):
        shuffle: ptr[Shuffle] = addr(plan.shuffles[index])
        offsets: ptr[int] = addr(plan.offsets[index * pixels_per_shuffle])
        start: int = min(offsets[0], offsets[pixels_per_shuffle - 1], max_offset)
        shuffle.offset = start
        store_vector(shuffle.order, VECTOR_SIZE, splat(0))
        # The bytes of a pixel at offset n have the indices n, n + 1, n + 2 and n + 3.
        for x in range(pixels_per_shuffle):
            store_pixel(
                shuffle.order + x * pixel_size,
                pixel_size,
                (offsets[x] - start) * 0x01010101 + 0x03020100,
            )


def resample(
    plan: ptr[RowPlan], dest: ptr[Plane], source: ptr[BYTE], y_stride: int, y_stepper: ptr[Stepper]
) -> void:
    """Fill the rows of `dest`, and advance `y_stepper` past them."""
    if plan.bytes_per_pixel == 1:
        _resample_sized(plan, dest[0], source, y_stride, y_stepper, 1)
    elif plan.bytes_per_pixel == 2:
        _resample_sized(plan, dest[0], source, y_stride, y_stepper, 2)
    elif plan.bytes_per_pixel == 3:
        _resample_sized(plan, dest[0], source, y_stride, y_stepper, 3)
    else:
        _resample_sized(plan, dest[0], source, y_stride, y_stepper, 4)


@inline
def _resample_sized(
    plan: ptr[RowPlan],
    dest: Plane,
    source: ptr[BYTE],
    y_stride: int,
    y_stepper: ptr[Stepper],
    pixel_size: int,
) -> void:
    """Resample each source row once, for all the rows that show it.

    `pixel_size` is a constant at each call, so each size gets its own loops.
    """
    stepper: Stepper = y_stepper[0]
    while dest.height > 0:
        y: int = advance(addr(stepper))
        count: int = 1
        while stepper.position == y and count < dest.height:
            advance(addr(stepper))
            count += 1
        repeat_at: int = dest.pitch if count > 1 else 0
        if repeat_at:  # with two calls, no inner loop has to test this
            _resample_row(plan, dest.pixels, repeat_at, source + y * y_stride, pixel_size)
        else:
            _resample_row(plan, dest.pixels, 0, source + y * y_stride, pixel_size)
        if count > 2:
            third: ptr[BYTE] = dest.pixels + 2 * dest.pitch
            copy_rows(third, dest.pitch, dest.pixels, 0, dest.width * pixel_size, count - 2)
        dest.pixels += count * dest.pitch
        dest.height -= count
    y_stepper[0] = stepper


@inline
def _resample_row(
    plan: ptr[RowPlan], dest: ptr[BYTE], repeat_at: int, source: ptr[BYTE], pixel_size: int
) -> void:
    """Fill a row, and also the row `repeat_at` bytes further on unless that is zero."""
    done: int = 0
    if plan.mode == MIRRORED and pixel_size != 3:
        _resample_evenly(plan, dest, repeat_at, source, pixel_size, MIRRORED)
    elif plan.mode == DOUBLED and pixel_size != 3:
        _resample_evenly(plan, dest, repeat_at, source, pixel_size, DOUBLED)
    else:
        if plan.mode == SHUFFLED:
            _shuffle(plan, dest, repeat_at, source, plan.pixels_per_shuffle * pixel_size)
            done = plan.shuffle_count * plan.pixels_per_shuffle
        _gather_sized(dest, repeat_at, source, plan.offsets, done, plan.width, pixel_size)


@inline
def _resample_evenly(
    plan: ptr[RowPlan],
    dest: ptr[BYTE],
    repeat_at: int,
    source: ptr[BYTE],
    pixel_size: int,
    mode: int,
) -> void:
    """Mirror or double a row. The last vector overlaps the one before it."""
    source += plan.offsets[0] + (pixel_size - VECTOR_SIZE if mode == MIRRORED else 0)
    last_at: int = plan.width * pixel_size - VECTOR_SIZE
    last: ptr[BYTE] = dest + last_at
    last_source: ptr[BYTE] = source + (-last_at if mode == MIRRORED else last_at >> 1)
    while dest < last:
        _store(dest, repeat_at, VECTOR_SIZE, _even_vector(source, pixel_size, mode))
        dest += VECTOR_SIZE
        source += -VECTOR_SIZE if mode == MIRRORED else VECTOR_SIZE // 2
    _store(last, repeat_at, VECTOR_SIZE, _even_vector(last_source, pixel_size, mode))


@inline
def _even_vector(source: ptr[BYTE], pixel_size: int, mode: int) -> Vector:
    if mode == MIRRORED:
        return reverse_pixels(load_vector(source, VECTOR_SIZE), pixel_size)
    return double_pixels(load_vector(source, VECTOR_SIZE // 2), pixel_size)


@inline
def _shuffle(
    plan: ptr[RowPlan], dest: ptr[BYTE], repeat_at: int, source: ptr[BYTE], step: int
) -> void:
    """Run the shuffles. Each store overwrites the bytes that the previous one wrote past `step`."""
    shuffle: ptr[Shuffle] = plan.shuffles
    end: ptr[Shuffle] = shuffle + plan.shuffle_count
    while shuffle < end:
        loaded: Vector = load_vector(source + shuffle.offset, VECTOR_SIZE)
        order: Vector = load_vector(shuffle.order, VECTOR_SIZE)
        _store(dest, repeat_at, VECTOR_SIZE, shuffled(loaded, order))
        dest += step
        shuffle += 1


@inline
def _store(dest: ptr[BYTE], repeat_at: int, size: int, vector: Vector) -> void:
    store_vector(dest, size, vector)
    if repeat_at:
        store_vector(dest + repeat_at, size, vector)


@inline
def _store_pixel(dest: ptr[BYTE], repeat_at: int, size: int, pixel: DWORD) -> void:
    store_pixel(dest, size, pixel)
    if repeat_at:
        store_pixel(dest + repeat_at, size, pixel)


def gather(line: ptr[Plane], source: ptr[BYTE], offsets: ptr[int]) -> void:
    """Fill a row with the pixels that lie `offsets` bytes from `source`."""
    if line.bytes_per_pixel == 1:
        _gather_sized(line.pixels, 0, source, offsets, 0, line.width, 1)
    elif line.bytes_per_pixel == 2:
        _gather_sized(line.pixels, 0, source, offsets, 0, line.width, 2)
    elif line.bytes_per_pixel == 3:
        _gather_sized(line.pixels, 0, source, offsets, 0, line.width, 3)
    else:
        _gather_sized(line.pixels, 0, source, offsets, 0, line.width, 4)


@inline
def _gather_sized(
    dest: ptr[BYTE],
    repeat_at: int,
    source: ptr[BYTE],
    offsets: ptr[int],
    start: int,
    width: int,
    pixel_size: int,
) -> void:
    """Fill a row from pixel `start` on. The last four pixels may overlap those before them."""
    if width < 4:
        for x in range(width):
            pixel: DWORD = load_pixel(source + offsets[x], pixel_size)
            _store_pixel(dest + x * pixel_size, repeat_at, pixel_size, pixel)
        return
    if (width - start) & 3:
        _gather_four(
            dest + (width - 4) * pixel_size, repeat_at, source, offsets + width - 4, pixel_size
        )
    dest, offsets = dest + start * pixel_size, offsets + start
    if (width - start) & 4:
        _gather_four(dest, repeat_at, source, offsets, pixel_size)
        dest, offsets = dest + 4 * pixel_size, offsets + 4
    # The compiler does not unroll a loop of unknown length.
    end: ptr[int] = offsets + (width - start & ~7)
    while offsets != end:
        _gather_four(dest, repeat_at, source, offsets, pixel_size)
        _gather_four(dest + 4 * pixel_size, repeat_at, source, offsets + 4, pixel_size)
        dest, offsets = dest + 8 * pixel_size, offsets + 8


@inline
def _gather_four(
    dest: ptr[BYTE], repeat_at: int, source: ptr[BYTE], offsets: ptr[int], pixel_size: int
) -> void:
    """Copy four pixels with as few stores as their size allows."""
    pixels_per_store: int = 4 // pixel_size
    size: int = pixels_per_store * pixel_size
    dwords = declare(DWORD[4])
    for group in range(4 // pixels_per_store):
        dwords[group] = 0
        for x in range(pixels_per_store):
            pixel: DWORD = load_pixel(source + offsets[group * pixels_per_store + x], pixel_size)
            dwords[group] |= pixel << 8 * pixel_size * x
        if pixel_size != 4:
            _store_pixel(dest + group * size, repeat_at, size, dwords[group])
    if pixel_size == 4:
        _store(
            dest, repeat_at, VECTOR_SIZE, make_vector(dwords[0], dwords[1], dwords[2], dwords[3])
        )
