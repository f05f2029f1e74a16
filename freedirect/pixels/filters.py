"""Scales a whole frame to a viewport on a canvas. Both are XRGB, and the top byte means nothing."""

import cython
from cython.cimports import table as c
from cython.cimports.freedirect.pixels.blit import blit_within
from cython.cimports.freedirect.pixels.plane import as_argb, no_effects, part
from cython.cimports.freedirect.pixels.rect import is_empty, moved
from cython.cimports.freedirect.pixels.smoothing import smooth
from cython.cimports.table import RECT, Plane


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def enlarge(
    canvas: cython.pointer[Plane],
    viewport: RECT,
    frame: cython.pointer[Plane],
    changed: RECT,
    filter: cython.int,
) -> RECT:
    """Redraw what depends on the part `changed` of the frame, and say where that is."""
    if is_empty(changed) or is_empty(viewport):
        return RECT(0, 0, 0, 0)
    if filter == c.FILTER_NEAREST:
        return _nearest(canvas, viewport, frame, changed)
    target: Plane = part(canvas[0], viewport)
    redrawn: RECT = smooth(cython.address(target), frame, changed, filter)
    return moved(redrawn, viewport.left, viewport.top)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def showing(viewport: RECT, frame: cython.pointer[Plane], area: RECT) -> RECT:
    """The part of the canvas that shows `area` of the frame."""
    width: cython.int = viewport.right - viewport.left
    height: cython.int = viewport.bottom - viewport.top
    return RECT(
        viewport.left + _first_showing(area.left, frame.width, width),
        viewport.top + _first_showing(area.top, frame.height, height),
        viewport.left + _first_showing(area.right, frame.width, width),
        viewport.top + _first_showing(area.bottom, frame.height, height),
    )


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _first_showing(
    position: cython.longlong, size: cython.int, scaled_size: cython.int
) -> cython.int:
    """The first scaled pixel that shows the one at `position`, or a later one."""
    return (position * scaled_size + size - 1) // size


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _nearest(
    canvas: cython.pointer[Plane], viewport: RECT, frame: cython.pointer[Plane], changed: RECT
) -> RECT:
    redrawn: RECT = showing(viewport, frame, changed)
    whole: RECT = RECT(0, 0, frame.width, frame.height)
    blit_within(redrawn, as_argb(canvas[0]), viewport, as_argb(frame[0]), whole, no_effects())
    return redrawn
