"""Recognizes a dissolve, whose locks of the screen can last as long as those of a whole frame.

Each step of a dissolve changes a few pixels all over the picture, and no pixel changes twice.
"""

import cython
from cython.cimports.libc.stdint import int64_t
from cython.cimports.libc.string import memset
from cython.cimports.table import DWORD, Plane

ROWS = cython.declare(cython.const[cython.int], 16)
WORDS = cython.declare(cython.const[cython.int], 160)
FEWEST_STEPS = cython.declare(cython.const[cython.int], 6)
# The last steps may change too little to be recognized, so a step counts for this many nanoseconds.
MEMORY = cython.declare(cython.const[int64_t], 250_000_000)

# A sample of the picture, and the bits of it that have changed since one last changed twice.
_sample = cython.declare(DWORD[160][16])
_changed = cython.declare(DWORD[160][16])
_steps = cython.declare(cython.int, 0)
_stepped_at = cython.declare(int64_t, 0)
_calls_since_repeat = cython.declare(cython.int, 0)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def is_dissolving(now: int64_t) -> cython.bint:
    return _stepped_at != 0 and now - _stepped_at < MEMORY


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def look_for_dissolve(picture: Plane, now: int64_t) -> cython.void:
    """Compare the picture with the one of the last call."""
    global _steps, _stepped_at, _calls_since_repeat
    width: cython.int = min(WORDS, picture.width * picture.depth // 4)
    changed_rows: cython.int = 0
    changed_words: cython.int = 0
    repeated: DWORD = 0
    for row in range(ROWS):
        y: cython.int = (2 * row + 1) * picture.height // (2 * ROWS)
        words = cython.cast(cython.pointer[DWORD], picture.pixels + y * picture.pitch)
        before: cython.int = changed_words
        for index in range(width):
            difference: DWORD = words[index] ^ _sample[row][index]
            if difference:
                repeated |= difference & _changed[row][index]
                _changed[row][index] |= difference
                _sample[row][index] ^= difference
                changed_words += 1
        changed_rows += changed_words > before
    if repeated:
        memset(_changed, 0, cython.sizeof(_changed))
        if _calls_since_repeat < FEWEST_STEPS:  # a single repeat may begin the next dissolve
            _stepped_at = 0
    _calls_since_repeat = 0 if repeated else min(_calls_since_repeat + 1, FEWEST_STEPS)
    is_step: cython.bint = 3 * changed_rows > ROWS and 4 * changed_words < ROWS * width
    _steps = min(_steps + 1, FEWEST_STEPS) if is_step and not repeated else 0
    if _steps == FEWEST_STEPS:
        _stepped_at = now
