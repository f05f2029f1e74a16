"""This module has the inner loops of stretching, which fill a row from given source offsets."""

from cython import address as addr
from cython import bint, declare, inline, int, void
from cython import pointer as ptr
from cython.cimports.c_api import BYTE, DWORD, Plane
from cython.cimports.freedirect.pixels.gather import (
    GATHERED,
    MIN_PIXELS_PER_SHUFFLE,
    MIRRORED,
    SHUFFLED,
    RowPlan,
    Shuffle,
)
from cython.cimports.freedirect.pixels.plane import load_pixel, store_pixel
from cython.cimports.freedirect.pixels.vectors import (
    VECTOR_SIZE,
    can_shuffle,
    load_vector,
    make_vector,
    shuffled,
    splat,
    store_vector,
)

_can_shuffle = declare(bint, can_shuffle())


def plan_shuffles(plan: ptr[RowPlan], x_stride: int, source_width: int, width: int) -> void:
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


def resample(plan: ptr[RowPlan], dest: ptr[BYTE], source: ptr[BYTE]) -> void:
    if plan.mode == SHUFFLED:
        _shuffle(
            dest,
            source,
            plan.shuffles,
            plan.shuffle_count,
            plan.pixels_per_shuffle * plan.bytes_per_pixel,
        )
    if plan.bytes_per_pixel == 1:
        _resample_sized(plan, dest, source, 1)
    elif plan.bytes_per_pixel == 2:
        _resample_sized(plan, dest, source, 2)
    elif plan.bytes_per_pixel == 3:
        _resample_sized(plan, dest, source, 3)
    else:
        _resample_sized(plan, dest, source, 4)


@inline
def _resample_sized(
    plan: ptr[RowPlan], dest: ptr[BYTE], source: ptr[BYTE], pixel_size: int
) -> void:
    """Resample a row. `pixel_size` is a constant at each call, so each size gets its own loops."""
    width: int = plan.width
    first: ptr[BYTE] = source + plan.offsets[0]
    if plan.mode == SHUFFLED:
        done: int = plan.shuffle_count * plan.pixels_per_shuffle
        _gather_sized(
            dest + done * pixel_size, source, plan.offsets + done, width - done, pixel_size
        )
    elif plan.mode == GATHERED or pixel_size == 3:
        _gather_sized(dest, source, plan.offsets, width, pixel_size)
    elif plan.mode == MIRRORED:
        for x in range(width):
            store_pixel(
                dest + x * pixel_size, pixel_size, load_pixel(first - x * pixel_size, pixel_size)
            )
    else:
        for x in range(width // 2):
            pixel: DWORD = load_pixel(first + x * pixel_size, pixel_size)
            store_pixel(dest + 2 * x * pixel_size, pixel_size, pixel)
            store_pixel(dest + (2 * x + 1) * pixel_size, pixel_size, pixel)


@inline
def _shuffle(
    dest: ptr[BYTE], source: ptr[BYTE], shuffle: ptr[Shuffle], count: int, step: int
) -> void:
    """Run the shuffles. Each store overwrites the bytes that the previous one wrote past `step`."""
    end: ptr[Shuffle] = shuffle + count
    while shuffle < end:
        loaded = load_vector(source + shuffle.offset, VECTOR_SIZE)
        store_vector(dest, VECTOR_SIZE, shuffled(loaded, load_vector(shuffle.order, VECTOR_SIZE)))
        dest += step
        shuffle += 1


def gather(line: ptr[Plane], source: ptr[BYTE], offsets: ptr[int]) -> void:
    """Fill a row with the pixels that lie `offsets` bytes from `source`."""
    if line.bytes_per_pixel == 1:
        _gather_sized(line.pixels, source, offsets, line.width, 1)
    elif line.bytes_per_pixel == 2:
        _gather_sized(line.pixels, source, offsets, line.width, 2)
    elif line.bytes_per_pixel == 3:
        _gather_sized(line.pixels, source, offsets, line.width, 3)
    else:
        _gather_sized(line.pixels, source, offsets, line.width, 4)


@inline
def _gather_sized(
    dest: ptr[BYTE], source: ptr[BYTE], offsets: ptr[int], count: int, pixel_size: int
) -> void:
    """Copy eight pixels at a time, since the compiler does not unroll a loop of unknown length."""
    for x in range(count & ~7, count):
        store_pixel(dest + x * pixel_size, pixel_size, load_pixel(source + offsets[x], pixel_size))
    pixels_per_store: int = 4 // pixel_size
    dwords = declare(DWORD[8])
    for _ in range(count >> 3):
        for group in range(8 // pixels_per_store):
            dword: DWORD = 0
            for x in range(pixels_per_store):
                dword |= (
                    load_pixel(source + offsets[group * pixels_per_store + x], pixel_size)
                    << 8 * pixel_size * x
                )
            dwords[group] = dword
            if pixel_size != 4:
                store_pixel(
                    dest + group * pixels_per_store * pixel_size,
                    pixels_per_store * pixel_size,
                    dword,
                )
            elif group % 4 == 3:
                vector = make_vector(dwords[group - 3], dwords[group - 2], dwords[group - 1], dword)
                store_vector(dest + (group - 3) * 4, VECTOR_SIZE, vector)
        dest += 8 * pixel_size
        offsets += 8
