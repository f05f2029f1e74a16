"""This module recognizes a dissolve transition, so that its steps are not limited as frames.

A step can lock the screen for as long as a whole frame does. But it changes only a few pixels all
over the image, and no pixel changes twice.
"""

import cython
from cython import bint, cast, declare, int, sizeof, void
from cython import pointer as ptr
from cython.cimports.c_api import DWORD, Plane
from cython.cimports.libc.stdint import int64_t
from cython.cimports.libc.string import memset

SAMPLE_ROWS = declare(cython.const[int], 16)
SAMPLE_DWORDS = declare(cython.const[int], 160)
MIN_STEPS = declare(cython.const[int], 6)
# A dissolve lasts this many nanoseconds past a step, since its last steps may change too little.
STEP_TIMEOUT = declare(cython.const[int64_t], 250_000_000)

# The sampled pixels, and a mask of their changed bits. A bit's second change clears the whole mask.
_sample = declare(DWORD[160][16])
_changed_bits = declare(DWORD[160][16])
_steps = declare(int, 0)
_last_step_at = declare(int64_t, 0)
_calls_since_reset = declare(int, 0)


def is_dissolving(now: int64_t) -> bint:
    return _last_step_at != 0 and now - _last_step_at < STEP_TIMEOUT


def detect_dissolve(plane: Plane, now: int64_t) -> void:
    """Compare sample rows of the pixels with those of the last call, and count dissolve steps."""
    global _steps, _last_step_at, _calls_since_reset
    width: int = min(SAMPLE_DWORDS, plane.width * plane.bytes_per_pixel // 4)
    changed_rows: int = 0
    changed_dwords: int = 0
    changed_twice: DWORD = 0
    for row in range(SAMPLE_ROWS):
        y: int = (2 * row + 1) * plane.height // (2 * SAMPLE_ROWS)
        dwords = cast(ptr[DWORD], plane.pixels + y * plane.pitch)
        dwords_before: int = changed_dwords
        for index in range(width):
            difference: DWORD = dwords[index] ^ _sample[row][index]
            if difference:
                changed_twice |= difference & _changed_bits[row][index]
                _changed_bits[row][index] |= difference
                _sample[row][index] ^= difference
                changed_dwords += 1
        changed_rows += changed_dwords > dwords_before
    if changed_twice:
        memset(_changed_bits, 0, sizeof(_changed_bits))
        if _calls_since_reset < MIN_STEPS:  # a single reset may just begin the next dissolve
            _last_step_at = 0
    _calls_since_reset = 0 if changed_twice else min(_calls_since_reset + 1, MIN_STEPS)
    is_step: bint = 3 * changed_rows > SAMPLE_ROWS and 4 * changed_dwords < SAMPLE_ROWS * width
    _steps = min(_steps + 1, MIN_STEPS) if is_step and not changed_twice else 0
    if _steps == MIN_STEPS:
        _last_step_at = now
