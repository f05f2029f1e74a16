"""The inner loops: copy, keyed copy and fill, between rows that do not overlap.

A row is cut into vectors. Its last one overlaps the one before, so that no row ends in a slow loop
over single pixels.
"""

import cython
from cython.cimports.freedirect.pixels.plane import load, store
from cython.cimports.freedirect.pixels.vectors import (
    VECTOR,
    Vector,
    equal_pixels,
    load_vector,
    spread,
    store_vector,
)
from cython.cimports.libc.stdint import uint8_t
from cython.cimports.libc.string import memcpy
from cython.cimports.table import BYTE, DWORD, RECT, Plane

COPY = cython.declare(cython.const[cython.int], 0)
KEYED = cython.declare(cython.const[cython.int], 1)
FILL = cython.declare(cython.const[cython.int], 2)

# `kind` and `depth` are constants wherever one is made, so each pair gets loops of its own.
Operation = cython.struct(kind=cython.int, depth=cython.int, colour=DWORD, mask=DWORD)

Rows = cython.struct(
    to=cython.pointer[BYTE],
    to_pitch=cython.int,
    origin=cython.pointer[BYTE],
    pitch=cython.int,
    length=cython.int,
    count=cython.int,
)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def copy_rows(
    to: cython.pointer[BYTE],
    to_pitch: cython.int,
    origin: cython.pointer[BYTE],
    pitch: cython.int,
    length: cython.int,
    rows: cython.int,
) -> cython.void:
    _sweep(Operation(COPY, 1, 0, 0), Rows(to, to_pitch, origin, pitch, length, rows))


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def key_rows(
    to: cython.pointer[BYTE],
    to_pitch: cython.int,
    origin: cython.pointer[BYTE],
    pitch: cython.int,
    length: cython.int,
    rows: cython.int,
    depth: cython.int,
    colour: DWORD,
    mask: DWORD,
) -> cython.void:
    colour &= mask
    if depth == 1:
        _sweep(Operation(KEYED, 1, colour, mask), Rows(to, to_pitch, origin, pitch, length, rows))
    elif depth == 2:
        _sweep(Operation(KEYED, 2, colour, mask), Rows(to, to_pitch, origin, pitch, length, rows))
    elif depth == 4:
        _sweep(Operation(KEYED, 4, colour, mask), Rows(to, to_pitch, origin, pitch, length, rows))
    else:
        # Three-byte pixels fit no vector.
        for y in range(rows):
            for x in range(length // 3):
                pixel: DWORD = load(origin + y * pitch + 3 * x, 3)
                if pixel & mask != colour:
                    store(to + y * to_pitch + 3 * x, 3, pixel)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def fill_rows(
    to: cython.pointer[BYTE],
    to_pitch: cython.int,
    length: cython.int,
    rows: cython.int,
    depth: cython.int,
    colour: DWORD,
) -> cython.void:
    if depth != 3:
        _sweep(
            Operation(FILL, 1, _repeated(colour, depth), 0),
            Rows(to, to_pitch, to, to_pitch, length, rows),
        )
    elif rows:
        for x in range(length // 3):
            store(to + 3 * x, 3, colour)
        copy_rows(to + to_pitch, to_pitch, to, 0, length, rows - 1)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def update(duplicate: cython.pointer[Plane], original: cython.pointer[Plane]) -> RECT:
    """Make `duplicate` equal to `original`, and return the rows that differed."""
    changed: RECT = RECT(0, 0, duplicate.width, 0)
    length: cython.int = duplicate.width * duplicate.depth
    for y in range(duplicate.height):
        old: cython.pointer[uint8_t] = duplicate.pixels + y * duplicate.pitch
        new: cython.pointer[uint8_t] = original.pixels + y * original.pitch
        difference: uint8_t = 0
        for x in range(length):
            byte: uint8_t = new[x]
            difference |= old[x] ^ byte
            old[x] = byte
        if difference:
            changed.top = changed.top if changed.bottom else y
            changed.bottom = y + 1
    return changed


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _repeated(pixel: DWORD, depth: cython.int) -> DWORD:
    if depth == 1:
        return (pixel & 0xFF) * 0x01010101
    return (pixel & 0xFFFF) * 0x00010001 if depth == 2 else pixel


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _sweep(operation: Operation, rows: Rows) -> cython.void:
    """With the largest pieces that fit in a row."""
    if operation.kind == KEYED:
        operation.colour = _repeated(operation.colour, operation.depth)
        operation.mask = _repeated(operation.mask, operation.depth)
    if rows.length > 2 * VECTOR:
        _sweep_long(operation, rows)
    elif rows.length >= VECTOR:
        _sweep_short(operation, rows, VECTOR)
    elif rows.length >= 8:
        _sweep_short(operation, rows, 8)
    elif rows.length >= 4:
        _sweep_short(operation, rows, 4)
    elif rows.length >= 2 and operation.depth <= 2:
        _sweep_short(operation, rows, 2)
    elif rows.length and operation.depth == 1:
        _sweep_short(operation, rows, 1)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _sweep_short(operation: Operation, rows: Rows, size: cython.int) -> cython.void:
    """Rows of one piece, or two."""
    last: cython.int = rows.length - size if size > operation.depth else 0
    while rows.count > 0:
        first: Vector = _result(operation, rows.to, rows.origin, size)
        if last:
            second: Vector = _result(operation, rows.to + last, rows.origin + last, size)
            store_vector(rows.to + last, size, second)
        store_vector(rows.to, size, first)
        rows.to += rows.to_pitch
        rows.origin += rows.pitch
        rows.count -= 1


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _sweep_long(operation: Operation, rows: Rows) -> cython.void:
    if rows.length == rows.to_pitch == rows.pitch:
        rows.length, rows.count = rows.length * rows.count, min(rows.count, 1)
    last: cython.int = rows.length - VECTOR
    for _ in range(rows.count):
        end: Vector = _result(operation, rows.to + last, rows.origin + last, VECTOR)
        x: cython.int = 0
        while x + 3 * VECTOR < last:
            if operation.kind == COPY:
                memcpy(rows.to + x, rows.origin + x, 4 * VECTOR)  # four loads, then four stores
            for n in range(0 if operation.kind == COPY else 4):
                at: cython.int = x + n * VECTOR
                store_vector(
                    rows.to + at, VECTOR, _result(operation, rows.to + at, rows.origin + at, VECTOR)
                )
            x += 4 * VECTOR
        for _ in range(3):
            if x >= last:
                break
            store_vector(
                rows.to + x, VECTOR, _result(operation, rows.to + x, rows.origin + x, VECTOR)
            )
            x += VECTOR
        store_vector(rows.to + last, VECTOR, end)
        rows.to += rows.to_pitch
        rows.origin += rows.pitch


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _result(
    operation: Operation, to: cython.pointer[BYTE], origin: cython.pointer[BYTE], size: cython.int
) -> Vector:
    if operation.kind == FILL:
        return spread(operation.colour)
    over: Vector = load_vector(origin, size)
    if operation.kind == COPY:
        return over
    clear: Vector = equal_pixels(
        over & spread(operation.mask), spread(operation.colour), operation.depth
    )
    return over & ~clear | load_vector(to, size) & clear
