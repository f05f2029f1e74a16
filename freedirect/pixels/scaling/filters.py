"""This module scales a frame into a viewport. All pixels are XRGB, and the top byte is ignored."""

import cython
from cython.cimports import table as c
from cython.cimports.freedirect.pixels.blit import blit_within
from cython.cimports.freedirect.pixels.plane import as_argb, no_effects, sub_plane
from cython.cimports.freedirect.pixels.rect import is_empty, offset_rect
from cython.cimports.freedirect.pixels.scaling.bilinear import scale_bilinear
from cython.cimports.table import RECT, Plane


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def scale_to_viewport(
    dest: cython.pointer[Plane],
    viewport: RECT,
    frame: cython.pointer[Plane],
    changed: RECT,
    filter: cython.int,
) -> RECT:
    """Redraw what depends on the frame's rectangle `changed`, and return the redrawn rectangle."""
    if is_empty(changed) or is_empty(viewport):
        return RECT(0, 0, 0, 0)
    if filter == c.FILTER_NEAREST:
        return _scale_nearest(dest, viewport, frame, changed)
    viewport_plane: Plane = sub_plane(dest[0], viewport)
    redrawn: RECT = scale_bilinear(cython.address(viewport_plane), frame, changed, filter)
    return offset_rect(redrawn, viewport.left, viewport.top)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def map_to_viewport(viewport: RECT, frame: cython.pointer[Plane], rect: RECT) -> RECT:
    """Return the rectangle of the destination that shows `rect` of the frame."""
    width: cython.int = viewport.right - viewport.left
    height: cython.int = viewport.bottom - viewport.top
    return RECT(
        viewport.left + _first_scaled_pixel(rect.left, frame.width, width),
        viewport.top + _first_scaled_pixel(rect.top, frame.height, height),
        viewport.left + _first_scaled_pixel(rect.right, frame.width, width),
        viewport.top + _first_scaled_pixel(rect.bottom, frame.height, height),
    )


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _first_scaled_pixel(
    position: cython.longlong, size: cython.int, scaled_size: cython.int
) -> cython.int:
    """Return the first scaled pixel that shows the source pixel at `position` or a later one."""
    return (position * scaled_size + size - 1) // size


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _scale_nearest(
    dest: cython.pointer[Plane], viewport: RECT, frame: cython.pointer[Plane], changed: RECT
) -> RECT:
    redrawn: RECT = map_to_viewport(viewport, frame, changed)
    whole: RECT = RECT(0, 0, frame.width, frame.height)
    blit_within(redrawn, as_argb(dest[0]), viewport, as_argb(frame[0]), whole, no_effects())
    return redrawn
