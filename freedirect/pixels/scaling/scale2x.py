"""This module implements Scale2x (EPX), which doubles an image and smooths its jagged edges.

Each pixel becomes four, and no new colours arise. A quarter takes the colour of the two neighbours
that it touches if they are equal, and both differ from the neighbours opposite. Beyond an edge of
the image, the edge repeats.
"""

from cython import bint, inline, int, void
from cython import pointer as ptr
from cython.cimports.c_api import DWORD, Plane
from cython.cimports.freedirect.pixels.plane import row_of


def scale2x_row(dest: ptr[DWORD], frame: ptr[Plane], y: int, left: int, right: int) -> void:
    """Write row `y` of the doubled frame, from the frame's column `left` to just before `right`."""
    row: ptr[DWORD] = row_of(frame, y // 2)
    near: ptr[DWORD] = row_of(frame, max(y // 2 - 1, 0))
    far: ptr[DWORD] = row_of(frame, min(y // 2 + 1, frame.height - 1))
    if y % 2:
        near, far = far, near
    last: int = frame.width - 1
    x: int
    for x in range(max(left, 1), min(right, last)):
        _write_quarters(dest + 2 * (x - left), row[x], row[x - 1], row[x + 1], near[x], far[x])
    if left == 0:
        _write_quarters(dest, row[0], row[0], row[min(1, last)], near[0], far[0])
    if right > last > 0:
        _write_quarters(
            dest + 2 * (last - left), row[last], row[last - 1], row[last], near[last], far[last]
        )


@inline
def _write_quarters(
    dest: ptr[DWORD], centre: DWORD, left: DWORD, right: DWORD, near: DWORD, far: DWORD
) -> void:
    """Write the two quarters on the side of `near`, which is the neighbour above or below."""
    is_straight: bint = _same_colour(left, right) | _same_colour(near, far)
    corner: DWORD = centre if is_straight else near
    dest[0] = corner if _same_colour(left, near) else centre
    dest[1] = corner if _same_colour(right, near) else centre


@inline
def _same_colour(a: DWORD, b: DWORD) -> bint:
    return a & 0xFFFFFF == b & 0xFFFFFF
