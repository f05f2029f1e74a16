"""This module has the inner loops of stretching, which fill rows from given source offsets."""

import cython
from cython import address as addr
from cython import bint, cast, declare, inline, int, void
from cython import pointer as ptr
from cython.cimports.c_api import BYTE, DWORD, Plane
from cython.cimports.freedirect.pixels.gather import (
    DOUBLED,
    GATHERED,
    HALVED,
    IN_RUNS,
    MIN_PIXELS_PER_SHUFFLE,
    MIRRORED,
    SHUFFLED,
    RowPlan,
    Shuffle,
    Target,
)
from cython.cimports.freedirect.pixels.plane import load_pixel, store_pixel
from cython.cimports.freedirect.pixels.rows import copy_rows
from cython.cimports.freedirect.pixels.runs import copy_runs, list_runs
from cython.cimports.freedirect.pixels.stepper import Stepper, advance, advance_to_next_position
from cython.cimports.freedirect.pixels.vectors import (
    VECTOR_SIZE,
    Lanes8,
    Lanes16,
    Vector,
    can_shuffle,
    double_pixels,
    even_bytes,
    even_pixels,
    load_vector,
    low_words,
    make_vector,
    reverse_pixels,
    shuffled,
    splat,
    splat16,
    store_vector,
)

# With fewer rows, planning the shuffles costs more than it saves.
MIN_ROWS_TO_PLAN = declare(cython.const[int], 8)
MIN_LENGTH_FOR_RUNS = declare(cython.const[int], 64)  # bytes of a row

_can_shuffle = declare(bint, can_shuffle())


def plan_rows(
    plan: ptr[RowPlan], strip: ptr[Plane], x_stepper: ptr[Stepper], x_stride: int, source_width: int
) -> void:
    """Plan how to fill a strip from rows of `source_width` pixels that are `x_stride` apart."""
    stepper: Stepper = x_stepper[0]
    plan.width, plan.bytes_per_pixel = strip.width, strip.bytes_per_pixel
    plan.mode = _choose_mode(stepper, x_stride, strip.width, strip.bytes_per_pixel)
    plan.first_offset = stepper.position * x_stride
    if plan.mode != GATHERED:
        return
    offsets: ptr[int] = plan.tables.offsets
    _list_offsets(offsets, strip.width, stepper, x_stride)
    if strip.height >= MIN_ROWS_TO_PLAN:
        _plan_shuffles(plan, x_stride, source_width, stepper.size)
        # Runs are faster than gathering if they average more than 4/3 pixels.
        shrinks_slightly: bint = stepper.quotient == 1 and 4 * stepper.remainder < 3 * stepper.size
        is_wide: bint = strip.width * strip.bytes_per_pixel >= MIN_LENGTH_FOR_RUNS
        if (
            plan.mode == GATHERED
            and x_stride == strip.bytes_per_pixel
            and shrinks_slightly
            and is_wide
        ):
            plan.mode = IN_RUNS
            plan.gather_from = list_runs(
                plan.tables.runs, addr(plan.run_count), offsets, plan.width, plan.bytes_per_pixel
            )


@inline
def _list_offsets(offsets: ptr[int], count: int, stepper: Stepper, x_stride: int) -> void:
    """List the offsets four at a time: each lane is a stepper that takes four steps at once."""
    starts = declare(DWORD[5])
    margins = declare(DWORD[5])  # the errors, less the size, so that a sign shows a carry
    for n in range(5):
        margins[n] = stepper.error - stepper.size
        starts[n] = advance(addr(stepper)) * x_stride
    stride: DWORD = starts[4] - starts[0]
    remainder: int = margins[4] - margins[0]
    if remainder < 0:
        stride, remainder = stride - x_stride, remainder + stepper.size
    lanes: Vector = make_vector(starts[0], starts[1], starts[2], starts[3])
    margin: Vector = make_vector(margins[0], margins[1], margins[2], margins[3])
    for x in range(0, count, 4):
        store_vector(offsets + x, VECTOR_SIZE, lanes)
        margin += splat(remainder)
        carries: Vector = (margin >> 31) - splat(1)
        margin -= carries & splat(stepper.size)
        lanes += splat(stride) + (carries & splat(x_stride))


@inline
def _choose_mode(x_stepper: Stepper, x_stride: int, width: int, pixel_size: int) -> int:
    if pixel_size == 3 or width * pixel_size < VECTOR_SIZE:
        return GATHERED
    if x_stride == -pixel_size and x_stepper.quotient == 1 and not x_stepper.remainder:
        return MIRRORED
    if x_stride == pixel_size and x_stepper.quotient == 2 and not x_stepper.remainder:
        return HALVED
    doubles: bint = not x_stepper.quotient and 2 * x_stepper.remainder == x_stepper.size
    in_pairs: bint = not x_stepper.error and not width & 1
    return DOUBLED if x_stride == pixel_size and doubles and in_pairs else GATHERED


def _plan_shuffles(plan: ptr[RowPlan], x_stride: int, source_width: int, width: int) -> void:
    """Switch the plan to byte shuffles if they are possible and faster.

    A row of `source_width` pixels, `x_stride` bytes apart, is stretched to `width` pixels.
    """
    pixel_size: int = plan.bytes_per_pixel
    if not _can_shuffle or x_stride not in (pixel_size, -pixel_size):
        return
    if min(source_width, plan.width) * pixel_size < VECTOR_SIZE:
        return
    pixels_per_vector: int = VECTOR_SIZE // pixel_size
    pixels_per_shuffle: int = (
        pixels_per_vector
        if width >= source_width
        else (pixels_per_vector - 1) * width // source_width + 1
    )
    if pixels_per_shuffle < MIN_PIXELS_PER_SHUFFLE:
        return
    plan.mode, plan.pixels_per_shuffle = SHUFFLED, pixels_per_shuffle
    # No vector may pass the end of either row.
    plan.shuffle_count = (plan.width * pixel_size - VECTOR_SIZE) // (
        pixels_per_shuffle * pixel_size
    ) + 1
    plan.gather_from = plan.shuffle_count * pixels_per_shuffle
    max_offset: int = (source_width * pixel_size if x_stride > 0 else pixel_size) - VECTOR_SIZE
    pixel_of_byte: Vector = _pixel_of_each_byte(pixel_size)
    byte_in_pixel: Lanes16 = cast(Lanes16, _pixel_of_each_byte(1)) - cast(
        Lanes16, pixel_of_byte
    ) * splat16(pixel_size)
    for index in range(plan.shuffle_count):
        shuffle: ptr[Shuffle] = addr(plan.tables.shuffles[index])
        offsets: ptr[int] = addr(plan.tables.offsets[index * pixels_per_shuffle])
        shuffle.offset = min(offsets[0], offsets[pixels_per_shuffle - 1], max_offset)
        starts: Lanes8 = cast(Lanes8, shuffled(_low_bytes(offsets), pixel_of_byte))
        order: Lanes8 = starts + cast(Lanes8, byte_in_pixel) - cast(BYTE, shuffle.offset)
        store_vector(shuffle.order, VECTOR_SIZE, cast(Vector, order))


@inline
def _pixel_of_each_byte(pixel_size: int) -> Vector:
    """Return the vector whose byte n is `n // pixel_size`."""
    if pixel_size == 1:
        return make_vector(0x03020100, 0x07060504, 0x0B0A0908, 0x0F0E0D0C)
    if pixel_size == 2:
        return make_vector(0x01010000, 0x03030202, 0x05050404, 0x07070606)
    if pixel_size == 3:
        return make_vector(0x01000000, 0x02020101, 0x03030302, 0x05040404)
    return make_vector(0, 0x01010101, 0x02020202, 0x03030303)


@inline
def _low_bytes(values: ptr[int]) -> Vector:
    """Return the lowest byte of each of 16 numbers."""
    first: Lanes16 = low_words(
        load_vector(values, VECTOR_SIZE), load_vector(values + 4, VECTOR_SIZE)
    )
    second: Lanes16 = low_words(
        load_vector(values + 8, VECTOR_SIZE), load_vector(values + 12, VECTOR_SIZE)
    )
    return even_bytes(cast(Vector, first), cast(Vector, second))


def resample(plan: ptr[RowPlan], dest: ptr[Plane]) -> void:
    """Fill the rows of `dest` with the plan's next rows.

    The mode and the pixel size become constants, so that each combination gets its own loops.
    """
    if plan.mode == SHUFFLED:
        _resample_in_mode(plan, dest, SHUFFLED)
    elif plan.mode == IN_RUNS:
        _resample_in_mode(plan, dest, IN_RUNS)
    elif plan.mode == MIRRORED:
        _resample_in_mode(plan, dest, MIRRORED)
    elif plan.mode == DOUBLED:
        _resample_in_mode(plan, dest, DOUBLED)
    elif plan.mode == HALVED:
        _resample_in_mode(plan, dest, HALVED)
    else:
        _resample_in_mode(plan, dest, GATHERED)


@inline
def _resample_in_mode(plan: ptr[RowPlan], dest: ptr[Plane], mode: int) -> void:
    if plan.bytes_per_pixel == 1:
        _resample_sized(plan, dest, mode, 1)
    elif plan.bytes_per_pixel == 2:
        _resample_sized(plan, dest, mode, 2)
    elif plan.bytes_per_pixel == 3 and not _is_even(mode):
        _resample_sized(plan, dest, mode, 3)
    else:
        _resample_sized(plan, dest, mode, 4)


@inline
def _is_even(mode: int) -> bint:
    return mode in (MIRRORED, DOUBLED, HALVED)


@inline
def _resample_sized(shared: ptr[RowPlan], dest: ptr[Plane], mode: int, pixel_size: int) -> void:
    """Resample each source row once, for all the rows that show it."""
    plan: RowPlan = shared[0]  # the compiler knows that no store of pixels changes a local copy
    row: ptr[BYTE] = dest.pixels
    pitch: int = dest.pitch
    rows_left: int = dest.height
    repeats_rows: bint = not plan.y_stepper.quotient
    source: ptr[BYTE]
    for _ in range(0 if repeats_rows else rows_left):
        source = plan.source + advance(addr(plan.y_stepper)) * plan.y_stride
        _resample_row(addr(plan), Target(row, 0, False), source, mode, pixel_size)
        row += pitch
    while repeats_rows and rows_left > 0:
        source = plan.source + plan.y_stepper.position * plan.y_stride
        count: int = advance_to_next_position(addr(plan.y_stepper), rows_left)
        if count == 1:
            _resample_row(addr(plan), Target(row, 0, False), source, mode, pixel_size)
        else:
            _resample_row(addr(plan), Target(row, pitch, True), source, mode, pixel_size)
        if count > 2:
            copy_rows(row + 2 * pitch, pitch, row, 0, plan.width * pixel_size, count - 2)
        row += count * pitch
        rows_left -= count
    shared.y_stepper = plan.y_stepper


@inline
def _resample_row(
    plan: ptr[RowPlan], dest: Target, source: ptr[BYTE], mode: int, pixel_size: int
) -> void:
    if _is_even(mode):
        _resample_evenly(plan, dest, source, pixel_size, mode)
    elif mode == GATHERED:
        _gather_sized(dest, source, plan.tables.offsets, plan.width, pixel_size)
    else:
        if mode == SHUFFLED:
            _shuffle(plan, dest, source, pixel_size)
        else:
            for y in range(1 + dest.twice):
                row: ptr[BYTE] = dest.pixels + y * dest.pitch
                copy_runs(
                    row,
                    source + plan.first_offset,
                    plan.tables.runs,
                    plan.tables.runs + plan.run_count,
                )
        # Less than a vector is left, and the row is wide enough for groups of four to overlap.
        x: int = plan.width
        while x > plan.gather_from:
            x -= 4
            _gather_four(dest, source, plan.tables.offsets, max(x, 0), pixel_size)


@inline
def _resample_evenly(
    plan: ptr[RowPlan], dest: Target, source: ptr[BYTE], pixel_size: int, mode: int
) -> void:
    """Mirror, double or halve a row. The last vector overlaps the one before it."""
    source += plan.first_offset
    if mode == MIRRORED:
        source += pixel_size - VECTOR_SIZE
    last_at: int = plan.width * pixel_size - VECTOR_SIZE
    last_source: ptr[BYTE] = source + _source_distance(last_at, mode)
    end: ptr[BYTE] = dest.pixels + last_at
    _store(dest, last_at, _even_vector(last_source, pixel_size, mode))
    while dest.pixels < end:
        _store(dest, 0, _even_vector(source, pixel_size, mode))
        dest.pixels += VECTOR_SIZE
        source += _source_distance(VECTOR_SIZE, mode)


@inline
def _source_distance(dest_distance: int, mode: int) -> int:
    if mode == MIRRORED:
        return -dest_distance
    return dest_distance >> 1 if mode == DOUBLED else 2 * dest_distance


@inline
def _even_vector(source: ptr[BYTE], pixel_size: int, mode: int) -> Vector:
    if mode == MIRRORED:
        return reverse_pixels(load_vector(source, VECTOR_SIZE), pixel_size)
    if mode == HALVED:
        second: Vector = load_vector(source + VECTOR_SIZE, VECTOR_SIZE)
        return even_pixels(load_vector(source, VECTOR_SIZE), second, pixel_size)
    return double_pixels(load_vector(source, VECTOR_SIZE // 2), pixel_size)


@inline
def _shuffle(plan: ptr[RowPlan], dest: Target, source: ptr[BYTE], pixel_size: int) -> void:
    """Run the shuffles. Each store overwrites the bytes that the previous one wrote past `step`."""
    step: int = VECTOR_SIZE if pixel_size == 4 else plan.pixels_per_shuffle * pixel_size
    shuffle: ptr[Shuffle] = plan.tables.shuffles
    end: ptr[Shuffle] = shuffle + plan.shuffle_count
    while shuffle < end:
        loaded: Vector = load_vector(source + shuffle.offset, VECTOR_SIZE)
        _store(dest, 0, shuffled(loaded, load_vector(shuffle.order, VECTOR_SIZE)))
        dest.pixels += step
        shuffle += 1


def gather(line: ptr[Plane], source: ptr[BYTE], offsets: ptr[int]) -> void:
    """Fill a row with the pixels that lie `offsets` bytes from `source`."""
    dest: Target = Target(line.pixels, 0, False)
    if line.bytes_per_pixel == 1:
        _gather_sized(dest, source, offsets, line.width, 1)
    elif line.bytes_per_pixel == 2:
        _gather_sized(dest, source, offsets, line.width, 2)
    elif line.bytes_per_pixel == 3:
        _gather_sized(dest, source, offsets, line.width, 3)
    else:
        _gather_sized(dest, source, offsets, line.width, 4)


@inline
def _gather_sized(
    dest: Target, source: ptr[BYTE], offsets: ptr[int], width: int, pixel_size: int
) -> void:
    """Fill a row. The last four pixels may overlap those before them."""
    if width < 4:
        for x in range(width):
            pixel: DWORD = load_pixel(source + offsets[x], pixel_size)
            _store_pixel(dest, x * pixel_size, pixel_size, pixel)
        return
    if width & 3:
        _gather_four(dest, source, offsets, width - 4, pixel_size)
    if width & 4:
        _gather_four(dest, source, offsets, width & ~7, pixel_size)
    end: ptr[int] = offsets + (width & ~7)
    while offsets != end:  # the compiler does not unroll a loop of unknown length
        _gather_four(dest, source, offsets, 0, pixel_size)
        _gather_four(dest, source, offsets, 4, pixel_size)
        dest.pixels, offsets = dest.pixels + 8 * pixel_size, offsets + 8


@inline
def _gather_four(
    dest: Target, source: ptr[BYTE], offsets: ptr[int], x: int, pixel_size: int
) -> void:
    """Copy the four pixels from `x` on, with as few stores as their size allows."""
    pixels_per_store: int = 4 // pixel_size
    dwords = declare(DWORD[4])
    for group in range(4 // pixels_per_store):
        first: int = x + group * pixels_per_store
        dwords[group] = 0
        for n in range(pixels_per_store):
            dwords[group] |= (
                load_pixel(source + offsets[first + n], pixel_size) << 8 * pixel_size * n
            )
        if pixel_size != 4:
            _store_pixel(dest, first * pixel_size, pixels_per_store * pixel_size, dwords[group])
    if pixel_size == 4:
        _store(dest, 4 * x, make_vector(dwords[0], dwords[1], dwords[2], dwords[3]))


@inline
def _store(dest: Target, offset: int, vector: Vector) -> void:
    store_vector(dest.pixels + offset, VECTOR_SIZE, vector)
    if dest.twice:
        store_vector(dest.pixels + offset + dest.pitch, VECTOR_SIZE, vector)


@inline
def _store_pixel(dest: Target, offset: int, size: int, pixel: DWORD) -> void:
    store_pixel(dest.pixels + offset, size, pixel)
    if dest.twice:
        store_pixel(dest.pixels + offset + dest.pitch, size, pixel)
