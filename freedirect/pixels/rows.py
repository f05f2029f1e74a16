"""The inner loops: copy, keyed copy and fill, between planes of one size that do not overlap.

Rows are cut into blocks of a constant size, which the compiler turns into vector instructions.
A row's last block overlaps the one before it, so no row ends in a slow loop over single pixels.
"""

import cython
from cython.cimports.freedirect.pixels.plane import load, no_key, store
from cython.cimports.libc.stdint import uint8_t, uint16_t, uint32_t
from cython.cimports.libc.string import memcpy
from cython.cimports.table import DWORD, RECT, Key, Plane

Pixel = cython.fused_type(uint8_t, uint16_t, uint32_t)

COPY = cython.declare(cython.const[cython.int], 0)
KEYED = cython.declare(cython.const[cython.int], 1)
FILL = cython.declare(cython.const[cython.int], 2)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def copy(target: cython.pointer[Plane], source: cython.pointer[Plane], key: Key) -> cython.void:
    """The key is one colour, not a range."""
    if not key.mask:
        _sweep[uint8_t](COPY, target, source, 0, 0)
    elif target.depth == 1:
        _sweep[uint8_t](KEYED, target, source, key.low & key.mask, key.mask)
    elif target.depth == 2:
        _sweep[uint16_t](KEYED, target, source, key.low & key.mask, key.mask)
    elif target.depth == 4:
        _sweep[uint32_t](KEYED, target, source, key.low & key.mask, key.mask)
    else:
        _sweep_triples(KEYED, target, source, key.low & key.mask, key.mask)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def fill(target: cython.pointer[Plane], colour: DWORD) -> cython.void:
    if target.depth == 1:
        _sweep[uint8_t](FILL, target, target, colour, 0)
    elif target.depth == 2:
        _sweep[uint16_t](FILL, target, target, colour, 0)
    elif target.depth == 4:
        _sweep[uint32_t](FILL, target, target, colour, 0)
    else:
        first_row: Plane = Plane(target.pixels, 0, target.width, 1, 3)
        others: Plane = target[0]
        others.pixels += others.pitch
        others.height -= 1
        _sweep_triples(FILL, cython.address(first_row), target, colour, 0)
        copy(cython.address(others), cython.address(first_row), no_key())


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
def _sweep(
    operation: cython.int,
    target: cython.pointer[Plane],
    source: cython.pointer[Plane],
    colour: Pixel,
    mask: Pixel,
) -> cython.void:
    """Apply `operation` with the largest block that fits in a row."""
    length: cython.int = target.width * target.depth
    rows: cython.int = target.height
    if length == target.pitch == source.pitch:
        length, rows = length * rows, min(rows, 1)
    if length >= 64:
        _sweep_blocks(operation, 64, target, source, length, rows, colour, mask)
    elif length >= 16:
        _sweep_blocks(operation, 16, target, source, length, rows, colour, mask)
    elif length >= 8 and operation != KEYED:
        _sweep_blocks(operation, 8, target, source, length, rows, colour, mask)
    elif length >= 4:
        _sweep_blocks(operation, 4, target, source, length, rows, colour, mask)
    elif length:
        _sweep_blocks(operation, cython.sizeof(mask), target, source, length, rows, colour, mask)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _sweep_blocks(
    operation: cython.int,
    block: cython.int,
    target: cython.pointer[Plane],
    source: cython.pointer[Plane],
    length: cython.int,
    rows: cython.int,
    colour: Pixel,
    mask: Pixel,
) -> cython.void:
    to: cython.pointer[uint8_t] = target.pixels
    origin: cython.pointer[uint8_t] = source.pixels
    target_pitch: cython.int = target.pitch
    source_pitch: cython.int = source.pitch
    last: cython.int = length - block
    x: cython.int
    for _ in range(rows):
        x = 0
        while x < last:
            _combine(operation, block, to + x, origin + x, colour, mask)
            x += block
        _combine(operation, block, to + last, origin + last, colour, mask)
        to += target_pitch
        origin += source_pitch


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _combine(
    operation: cython.int,
    block: cython.int,
    to: cython.pointer[uint8_t],
    origin: cython.pointer[uint8_t],
    colour: Pixel,
    mask: Pixel,
) -> cython.void:
    # Working on local copies tells the compiler that the two sides cannot overlap.
    over: Pixel[16]
    under: Pixel[16]
    clear: Pixel
    vector: cython.int = min(block, 16)
    lanes: cython.int = vector // cython.sizeof(mask)
    for _ in range(block // vector):
        if operation == COPY:
            memcpy(to, origin, vector)
        elif operation == KEYED and vector == 4:
            _key_word(to, origin, colour, mask)
        else:
            if operation == KEYED:
                memcpy(over, origin, vector)
                memcpy(under, to, vector)
            for lane in range(lanes):
                if operation == KEYED:
                    clear = -cython.cast(cython.int, (over[lane] & mask) == colour)
                    over[lane] = (over[lane] & ~clear) | (under[lane] & clear)
                else:
                    over[lane] = colour
            memcpy(to, over, vector)
        to += vector
        origin += vector


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _key_word(
    to: cython.pointer[uint8_t], origin: cython.pointer[uint8_t], colour: Pixel, mask: Pixel
) -> cython.void:
    """The pixels in four bytes at once. The compiler makes no vectors of rows this short."""
    bits: cython.int = 8 * cython.sizeof(mask)
    ones: uint32_t = 0x01010101 if bits == 8 else 0x00010001 if bits == 16 else 1
    tops: uint32_t = ones << bits - 1
    over: uint32_t = load(origin, 4)
    differs: uint32_t = (over ^ ones * colour) & ones * mask
    shown: uint32_t = (((differs & ~tops) + ~tops) | differs) & tops
    shown |= shown - (shown >> bits - 1)
    store(to, 4, over & shown | load(to, 4) & ~shown)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _sweep_triples(
    operation: cython.int,
    target: cython.pointer[Plane],
    source: cython.pointer[Plane],
    colour: uint32_t,
    mask: uint32_t,
) -> cython.void:
    """Three-byte pixels fit no vector, so they go one at a time."""
    over: uint32_t = colour
    for y in range(target.height):
        to: cython.pointer[uint8_t] = target.pixels + y * target.pitch
        origin: cython.pointer[uint8_t] = source.pixels + y * source.pitch
        for x in range(target.width):
            if operation == KEYED:
                over = load(origin + 3 * x, 3)
            if operation == FILL or (over & mask) != colour:
                store(to + 3 * x, 3, over)
