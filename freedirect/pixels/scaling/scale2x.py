"""This module implements Scale2x (EPX), which doubles an image and smooths its jagged edges.

Each pixel becomes four, and no new colours arise. A quarter takes the colour of the two neighbours
that it touches if they are equal, and both differ from the neighbours opposite. Beyond an edge of
the image, the edge repeats.
"""

import cython
from cython.cimports.freedirect.pixels.plane import row_of
from cython.cimports.table import DWORD, Plane


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def scale2x_row(
    dest: cython.pointer[DWORD],
    frame: cython.pointer[Plane],
    y: cython.int,
    left: cython.int,
    right: cython.int,
) -> cython.void:
    """Write row `y` of the doubled frame, from the frame's column `left` to just before `right`."""
    row: cython.pointer[DWORD] = row_of(frame, y // 2)
    near: cython.pointer[DWORD] = row_of(frame, max(y // 2 - 1, 0))
    far: cython.pointer[DWORD] = row_of(frame, min(y // 2 + 1, frame.height - 1))
    if y % 2:
        near, far = far, near
    last: cython.int = frame.width - 1
    x: cython.int
    for x in range(max(left, 1), min(right, last)):
        _write_quarters(dest + 2 * (x - left), row[x], row[x - 1], row[x + 1], near[x], far[x])
    if left == 0:
        _write_quarters(dest, row[0], row[0], row[min(1, last)], near[0], far[0])
    if right > last > 0:
        _write_quarters(
            dest + 2 * (last - left), row[last], row[last - 1], row[last], near[last], far[last]
        )


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _write_quarters(
    dest: cython.pointer[DWORD], centre: DWORD, left: DWORD, right: DWORD, near: DWORD, far: DWORD
) -> cython.void:
    """Write the two quarters on the side of `near`, which is the neighbour above or below."""
    is_straight: cython.bint = _same_colour(left, right) | _same_colour(near, far)
    corner: DWORD = centre if is_straight else near
    dest[0] = corner if _same_colour(left, near) else centre
    dest[1] = corner if _same_colour(right, near) else centre


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _same_colour(a: DWORD, b: DWORD) -> cython.bint:
    return a & 0xFFFFFF == b & 0xFFFFFF
