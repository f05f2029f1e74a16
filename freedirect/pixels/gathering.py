"""The inner loops of stretching: they fill a row with pixels from given places."""

import cython
from cython.cimports.freedirect.pixels.plane import load, store
from cython.cimports.freedirect.pixels.vectors import (
    VECTOR,
    can_shuffle,
    joined,
    load_vector,
    shuffled,
    spread,
    store_vector,
)
from cython.cimports.table import BYTE, DWORD, Plane

_can_shuffle = cython.declare(cython.bint, can_shuffle())


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def plan_shuffles(
    plan: cython.pointer[Plan], across: cython.int, source_width: cython.int, width: cython.int
) -> cython.void:
    """If they will do. A row of `source_width` pixels, `across` bytes apart, becomes `width`."""
    depth: cython.int = plan.depth
    fitting: cython.int = VECTOR // depth
    together: cython.int = (
        fitting if width >= source_width else (fitting - 1) * width // source_width + 1
    )
    is_row: cython.bint = (
        across in (depth, -depth) and min(source_width, plan.width) * depth >= VECTOR
    )
    if not _can_shuffle or not is_row or together < FEWEST_SHUFFLED:
        return
    plan.manner, plan.together = SHUFFLED, together
    # No vector may pass the end of either row.
    plan.shuffle_count = (plan.width * depth - VECTOR) // (together * depth) + 1
    furthest: cython.int = (source_width * depth if across > 0 else depth) - VECTOR
    for index in range(plan.shuffle_count):
        shuffle: cython.pointer[Shuffle] = cython.address(plan.shuffles[index])
        offsets: cython.pointer[cython.int] = cython.address(plan.offsets[index * together])
        first: cython.int = min(offsets[0], offsets[together - 1], furthest)
        shuffle.offset = first
        store_vector(shuffle.order, VECTOR, spread(0))
        for x in range(together):
            store(shuffle.order + x * depth, depth, (offsets[x] - first) * 0x01010101 + 0x03020100)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def resample(
    plan: cython.pointer[Plan], to: cython.pointer[BYTE], origin: cython.pointer[BYTE]
) -> cython.void:
    if plan.manner == SHUFFLED:
        _shuffle(to, origin, plan.shuffles, plan.shuffle_count, plan.together * plan.depth)
    if plan.depth == 1:
        _resample_at(plan, to, origin, 1)
    elif plan.depth == 2:
        _resample_at(plan, to, origin, 2)
    elif plan.depth == 3:
        _resample_at(plan, to, origin, 3)
    else:
        _resample_at(plan, to, origin, 4)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _resample_at(
    plan: cython.pointer[Plan],
    to: cython.pointer[BYTE],
    origin: cython.pointer[BYTE],
    depth: cython.int,
) -> cython.void:
    width: cython.int = plan.width
    first: cython.pointer[BYTE] = origin + plan.offsets[0]
    if plan.manner == SHUFFLED:
        done: cython.int = plan.shuffle_count * plan.together
        _gather_at(to + done * depth, origin, plan.offsets + done, width - done, depth)
    elif plan.manner == ANY or depth == 3:
        _gather_at(to, origin, plan.offsets, width, depth)
    elif plan.manner == MIRRORED:
        for x in range(width):
            store(to + x * depth, depth, load(first - x * depth, depth))
    else:
        for x in range(width // 2):
            pixel: DWORD = load(first + x * depth, depth)
            store(to + 2 * x * depth, depth, pixel)
            store(to + (2 * x + 1) * depth, depth, pixel)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _shuffle(
    to: cython.pointer[BYTE],
    origin: cython.pointer[BYTE],
    shuffle: cython.pointer[Shuffle],
    count: cython.int,
    step: cython.int,
) -> cython.void:
    """What a vector has beyond `step` bytes, the next one covers."""
    end: cython.pointer[Shuffle] = shuffle + count
    while shuffle < end:
        window = load_vector(origin + shuffle.offset, VECTOR)
        store_vector(to, VECTOR, shuffled(window, load_vector(shuffle.order, VECTOR)))
        to += step
        shuffle += 1


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def gather(
    line: cython.pointer[Plane], origin: cython.pointer[BYTE], offsets: cython.pointer[cython.int]
) -> cython.void:
    """Fill a row with the pixels that lie `offsets` bytes from `origin`."""
    if line.depth == 1:
        _gather_at(line.pixels, origin, offsets, line.width, 1)
    elif line.depth == 2:
        _gather_at(line.pixels, origin, offsets, line.width, 2)
    elif line.depth == 3:
        _gather_at(line.pixels, origin, offsets, line.width, 3)
    else:
        _gather_at(line.pixels, origin, offsets, line.width, 4)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _gather_at(
    to: cython.pointer[BYTE],
    origin: cython.pointer[BYTE],
    offsets: cython.pointer[cython.int],
    count: cython.int,
    depth: cython.int,
) -> cython.void:
    """Eight at a time, since the compiler does not unroll a loop of unknown length."""
    for x in range(count & ~7, count):
        store(to + x * depth, depth, load(origin + offsets[x], depth))
    together: cython.int = 4 // depth  # pixels in one store
    words: DWORD[8]
    for _ in range(count >> 3):
        for group in range(8 // together):
            word: DWORD = 0
            for x in range(together):
                word |= load(origin + offsets[group * together + x], depth) << 8 * depth * x
            words[group] = word
            if depth != 4:
                store(to + group * together * depth, together * depth, word)
            elif group % 4 == 3:
                four = joined(words[group - 3], words[group - 2], words[group - 1], word)
                store_vector(to + (group - 3) * 4, VECTOR, four)
        to += 8 * depth
        offsets += 8
