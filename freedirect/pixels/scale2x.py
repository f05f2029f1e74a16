"""Scale2x, also known as EPX: doubles a picture and rounds off its stairs, with no new colours.

A pixel becomes four. Each quarter takes the colour of the two neighbours that it touches if they
are alike, and both differ from the neighbours opposite. Beyond an edge, the edge repeats.
"""

import cython
from cython.cimports.freedirect.pixels.plane import row_of
from cython.cimports.table import DWORD, Plane


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def doubled_row(
    to: cython.pointer[DWORD],
    frame: cython.pointer[Plane],
    y: cython.int,
    left: cython.int,
    right: cython.int,
) -> cython.void:
    """Row `y` of the doubled picture, from the frame's column `left` to just before `right`."""
    row: cython.pointer[DWORD] = row_of(frame, y // 2)
    near: cython.pointer[DWORD] = row_of(frame, max(y // 2 - 1, 0))
    far: cython.pointer[DWORD] = row_of(frame, min(y // 2 + 1, frame.height - 1))
    if y % 2:
        near, far = far, near
    last: cython.int = frame.width - 1
    x: cython.int
    for x in range(max(left, 1), min(right, last)):
        _split(to + 2 * (x - left), row[x], row[x - 1], row[x + 1], near[x], far[x])
    if left == 0:
        _split(to, row[0], row[0], row[min(1, last)], near[0], far[0])
    if right > last > 0:
        _split(to + 2 * (last - left), row[last], row[last - 1], row[last], near[last], far[last])


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _split(
    to: cython.pointer[DWORD], own: DWORD, left: DWORD, right: DWORD, near: DWORD, far: DWORD
) -> cython.void:
    """The two quarters on the side of `near`, which is the neighbour above or below."""
    straight: cython.bint = _alike(left, right) | _alike(near, far)
    corner: DWORD = own if straight else near
    to[0] = corner if _alike(left, near) else own
    to[1] = corner if _alike(right, near) else own


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _alike(a: DWORD, b: DWORD) -> cython.bint:
    return a & 0xFFFFFF == b & 0xFFFFFF
