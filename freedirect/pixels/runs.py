"""This module shrinks a row slightly, by copying each run of neighbouring pixels as one vector.

A run is a DWORD: its distance from the first source pixel, above 16 bits of its distance from the
first destination pixel, both in bytes. `copy_runs` is not inlined into the loop over rows, because
x86 would then run out of registers.
"""

from cython import int, void
from cython import pointer as ptr
from cython.cimports.c_api import BYTE, DWORD
from cython.cimports.freedirect.pixels.vectors import VECTOR_SIZE, load_vector, store_vector


def list_runs(
    runs: ptr[DWORD], count: ptr[int], offsets: ptr[int], width: int, pixel_size: int
) -> int:
    """List the runs whose vectors fit the destination row, and return how many pixels they cover.

    The source row has at least as many pixels left, so the vectors fit there too.
    """
    x: int = 0
    count[0] = 0
    while (width - x) * pixel_size >= VECTOR_SIZE:
        runs[count[0]] = offsets[x] - offsets[0] << 16 | x * pixel_size
        count[0] += 1
        end: int = x + VECTOR_SIZE // pixel_size
        x += 1
        while x < end and offsets[x] == offsets[x - 1] + pixel_size:
            x += 1
    return x


def copy_runs(dest: ptr[BYTE], source: ptr[BYTE], run: ptr[DWORD], end: ptr[DWORD]) -> void:
    """Copy the runs. Each store overwrites the bytes that the previous one wrote past its run."""
    while run < end:
        pixels = load_vector(source + (run[0] >> 16), VECTOR_SIZE)
        store_vector(dest + (run[0] & 0xFFFF), VECTOR_SIZE, pixels)
        run += 1
