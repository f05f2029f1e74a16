"""This module scales a frame into a viewport. All pixels are XRGB, and the top byte is ignored."""

from cython import address as addr
from cython import inline, int, longlong
from cython import pointer as ptr
from cython.cimports import c_api as c
from cython.cimports.c_api import RECT, Plane
from cython.cimports.freedirect.pixels.blit import blit_clipped
from cython.cimports.freedirect.pixels.plane import as_argb, no_effects, sub_plane
from cython.cimports.freedirect.pixels.rect import is_empty, offset_rect
from cython.cimports.freedirect.pixels.scaling.bilinear import scale_bilinear


def scale_to_viewport(
    dest: ptr[Plane], viewport: RECT, frame: ptr[Plane], changed: RECT, filter: int
) -> RECT:
    """Redraw what depends on the frame's rectangle `changed`, and return the redrawn rectangle."""
    if is_empty(changed) or is_empty(viewport):
        return RECT(0, 0, 0, 0)
    if filter == c.FILTER_NEAREST:
        return _scale_nearest(dest, viewport, frame, changed)
    viewport_plane: Plane = sub_plane(dest[0], viewport)
    redrawn: RECT = scale_bilinear(addr(viewport_plane), frame, changed, filter)
    return offset_rect(redrawn, viewport.left, viewport.top)


def map_to_viewport(viewport: RECT, frame: ptr[Plane], rect: RECT) -> RECT:
    """Return the rectangle of the destination that shows `rect` of the frame."""
    width: int = viewport.right - viewport.left
    height: int = viewport.bottom - viewport.top
    return RECT(
        viewport.left + _first_scaled_pixel(rect.left, frame.width, width),
        viewport.top + _first_scaled_pixel(rect.top, frame.height, height),
        viewport.left + _first_scaled_pixel(rect.right, frame.width, width),
        viewport.top + _first_scaled_pixel(rect.bottom, frame.height, height),
    )


@inline
def _first_scaled_pixel(position: longlong, size: int, scaled_size: int) -> int:
    """Return the first scaled pixel that shows the source pixel at `position` or a later one."""
    return (position * scaled_size + size - 1) // size


def _scale_nearest(dest: ptr[Plane], viewport: RECT, frame: ptr[Plane], changed: RECT) -> RECT:
    redrawn: RECT = map_to_viewport(viewport, frame, changed)
    whole: RECT = RECT(0, 0, frame.width, frame.height)
    blit_clipped(redrawn, as_argb(dest[0]), viewport, as_argb(frame[0]), whole, no_effects())
    return redrawn
