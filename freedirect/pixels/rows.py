"""This module has the inner loops of copy, keyed copy and fill, for rows that do not overlap.

A row is cut into SIMD vectors. The last vector overlaps the one before it, so that no row ends in a
slow loop over single pixels.
"""

import cython
from cython import declare, inline, int, void
from cython import pointer as ptr
from cython.cimports.c_api import BYTE, DWORD, RECT, Plane
from cython.cimports.freedirect.pixels.plane import load_pixel, store_pixel
from cython.cimports.freedirect.pixels.rows import Operation, Rows
from cython.cimports.freedirect.pixels.vectors import (
    VECTOR_SIZE,
    Vector,
    equal_pixels,
    load_vector,
    splat,
    store_vector,
)
from cython.cimports.libc.stdint import uint8_t
from cython.cimports.libc.string import memcpy

COPY = declare(cython.const[int], 0)
KEYED = declare(cython.const[int], 1)
FILL = declare(cython.const[int], 2)


def copy_rows(
    dest: ptr[BYTE], dest_pitch: int, source: ptr[BYTE], source_pitch: int, length: int, rows: int
) -> void:
    _process(Operation(COPY, 1, 0, 0), Rows(dest, dest_pitch, source, source_pitch, length, rows))


def copy_rows_keyed(
    dest: ptr[BYTE],
    dest_pitch: int,
    source: ptr[BYTE],
    source_pitch: int,
    length: int,
    rows: int,
    pixel_size: int,
    colour: DWORD,
    mask: DWORD,
) -> void:
    colour &= mask
    # A constant mask of all ones saves one of the four vector operations.
    if pixel_size == 1 and mask & 0xFF == 0xFF:
        _process(
            Operation(KEYED, 1, colour, 0xFF),
            Rows(dest, dest_pitch, source, source_pitch, length, rows),
        )
    elif pixel_size == 2 and mask & 0xFFFF == 0xFFFF:
        _process(
            Operation(KEYED, 2, colour, 0xFFFF),
            Rows(dest, dest_pitch, source, source_pitch, length, rows),
        )
    elif pixel_size == 2:
        _process(
            Operation(KEYED, 2, colour, mask),
            Rows(dest, dest_pitch, source, source_pitch, length, rows),
        )
    elif pixel_size == 4:
        _process(
            Operation(KEYED, 4, colour, mask),
            Rows(dest, dest_pitch, source, source_pitch, length, rows),
        )
    else:
        # Three-byte pixels do not fit vector lanes, and one-byte pixels rarely have spare bits.
        for y in range(rows):
            for x in range(length // pixel_size):
                pixel: DWORD = load_pixel(source + y * source_pitch + pixel_size * x, pixel_size)
                if pixel & mask != colour:
                    store_pixel(dest + y * dest_pitch + pixel_size * x, pixel_size, pixel)


def fill_rows(
    dest: ptr[BYTE], dest_pitch: int, length: int, rows: int, pixel_size: int, colour: DWORD
) -> void:
    if pixel_size != 3:
        _process(
            Operation(FILL, 1, _repeat_in_dword(colour, pixel_size), 0),
            Rows(dest, dest_pitch, dest, dest_pitch, length, rows),
        )
    elif rows:
        for x in range(length // 3):
            store_pixel(dest + 3 * x, 3, colour)
        copy_rows(dest + dest_pitch, dest_pitch, dest, 0, length, rows - 1)


def copy_and_compare(duplicate: ptr[Plane], original: ptr[Plane]) -> RECT:
    """Make `duplicate` equal to `original`, and return the range of rows that differed."""
    changed: RECT = RECT(0, 0, duplicate.width, 0)
    length: int = duplicate.width * duplicate.bytes_per_pixel
    for y in range(duplicate.height):
        old: ptr[uint8_t] = duplicate.pixels + y * duplicate.pitch
        new: ptr[uint8_t] = original.pixels + y * original.pitch
        difference: uint8_t = 0
        for x in range(length):
            byte: uint8_t = new[x]
            difference |= old[x] ^ byte
            old[x] = byte
        if difference:
            changed.top = changed.top if changed.bottom else y
            changed.bottom = y + 1
    return changed


@inline
def _repeat_in_dword(pixel: DWORD, pixel_size: int) -> DWORD:
    if pixel_size == 1:
        return (pixel & 0xFF) * 0x01010101
    return (pixel & 0xFFFF) * 0x00010001 if pixel_size == 2 else pixel


@inline
def _process(operation: Operation, rows: Rows) -> void:
    """Apply the operation to all rows, in the largest chunks that fit in a row."""
    if operation.kind == KEYED:
        operation.colour = _repeat_in_dword(operation.colour, operation.pixel_size)
        operation.mask = _repeat_in_dword(operation.mask, operation.pixel_size)
    if rows.length > 2 * VECTOR_SIZE:
        _process_long(operation, rows)
    elif rows.length >= VECTOR_SIZE:
        _process_short(operation, rows, VECTOR_SIZE)
    elif rows.length >= 8:
        _process_short(operation, rows, 8)
    elif rows.length >= 4:
        _process_short(operation, rows, 4)
    elif rows.length >= 2 and operation.pixel_size <= 2:
        _process_short(operation, rows, 2)
    elif rows.length and operation.pixel_size == 1:
        _process_short(operation, rows, 1)


@inline
def _process_short(operation: Operation, rows: Rows, size: int) -> void:
    """Process rows that are one or two chunks of `size` bytes long."""
    tail_at: int = rows.length - size if size > operation.pixel_size else 0
    while rows.count > 0:
        first: Vector = _compute_chunk(operation, rows.dest, rows.source, size)
        if tail_at:
            second: Vector = _compute_chunk(
                operation, rows.dest + tail_at, rows.source + tail_at, size
            )
            store_vector(rows.dest + tail_at, size, second)
        store_vector(rows.dest, size, first)
        rows.dest += rows.dest_pitch
        rows.source += rows.source_pitch
        rows.count -= 1


@inline
def _process_long(operation: Operation, rows: Rows) -> void:
    if rows.length == rows.dest_pitch == rows.source_pitch:  # contiguous rows become one
        rows.length, rows.count = rows.length * rows.count, min(rows.count, 1)
    tail_at: int = rows.length - VECTOR_SIZE
    for _ in range(rows.count):
        tail: Vector = _compute_chunk(
            operation, rows.dest + tail_at, rows.source + tail_at, VECTOR_SIZE
        )
        x: int = 0
        while x + 3 * VECTOR_SIZE < tail_at:
            if operation.kind == COPY:
                # This compiles to four loads, and then four stores.
                memcpy(rows.dest + x, rows.source + x, 4 * VECTOR_SIZE)
            for n in range(0 if operation.kind == COPY else 4):
                offset: int = x + n * VECTOR_SIZE
                store_vector(
                    rows.dest + offset,
                    VECTOR_SIZE,
                    _compute_chunk(
                        operation, rows.dest + offset, rows.source + offset, VECTOR_SIZE
                    ),
                )
            x += 4 * VECTOR_SIZE
        for _ in range(3):
            if x >= tail_at:
                break
            store_vector(
                rows.dest + x,
                VECTOR_SIZE,
                _compute_chunk(operation, rows.dest + x, rows.source + x, VECTOR_SIZE),
            )
            x += VECTOR_SIZE
        store_vector(rows.dest + tail_at, VECTOR_SIZE, tail)
        rows.dest += rows.dest_pitch
        rows.source += rows.source_pitch


@inline
def _compute_chunk(operation: Operation, dest: ptr[BYTE], source: ptr[BYTE], size: int) -> Vector:
    if operation.kind == FILL:
        return splat(operation.colour)
    pixels: Vector = load_vector(source, size)
    if operation.kind == COPY:
        return pixels
    transparent: Vector = equal_pixels(
        pixels & splat(operation.mask), splat(operation.colour), operation.pixel_size
    )
    return pixels & ~transparent | load_vector(dest, size) & transparent
