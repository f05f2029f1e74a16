"""This module compares pixels with a copy, to find what a game wrote through an old pointer.

Page protection would be cheaper, but ReadFile cannot write to a protected page. GetWriteWatch
allows that, but under qemu Wine turns the first write to a watched page into a crash.
"""

import cython
from cython import address as addr
from cython import bint, cast, declare, inline, int
from cython import pointer as ptr
from cython.cimports.c_api import BYTE, DWORD, Plane
from cython.cimports.freedirect.pixels.vectors import VECTOR_SIZE, Vector, load_vector, splat

UNROLLED_VECTORS = declare(cython.const[int], 8)


def planes_differ(first: Plane, second: Plane) -> bint:
    """Compare two planes of one size. This is fast for equal planes, and never stops early."""
    length: int = first.width * first.bytes_per_pixel
    if length == first.pitch == second.pitch:  # contiguous rows become one
        length, first.height = length * first.height, min(first.height, 1)
    step: int = UNROLLED_VECTORS * VECTOR_SIZE
    difference: Vector = splat(0)
    tail_difference: BYTE = 0
    for y in range(first.height):
        a: ptr[BYTE] = first.pixels + y * first.pitch
        b: ptr[BYTE] = second.pixels + y * second.pitch
        x: int = 0
        while x + step <= length:
            for index in range(UNROLLED_VECTORS):
                difference |= _xor_at(a, b, x + index * VECTOR_SIZE)
            x += step
        while x + VECTOR_SIZE <= length:
            difference |= _xor_at(a, b, x)
            x += VECTOR_SIZE
        while x < length:
            tail_difference |= a[x] ^ b[x]
            x += 1
    lanes = cast(ptr[DWORD], addr(difference))
    return (lanes[0] | lanes[1] | lanes[2] | lanes[3] | tail_difference) != 0


@inline
def _xor_at(a: ptr[BYTE], b: ptr[BYTE], offset: int) -> Vector:
    return load_vector(a + offset, VECTOR_SIZE) ^ load_vector(b + offset, VECTOR_SIZE)
