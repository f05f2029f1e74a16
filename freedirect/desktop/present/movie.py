"""This module keeps what a movie player draws on an 8-bit screen as a true-colour overlay.

The movie would be invisible in the game's palette, which is often black by then. The overlay stays
until the game draws in its place. Callers hold the display lock.
"""

from cython import NULL, bint, cast, void
from cython import address as addr
from cython import pointer as ptr
from cython.cimports import c_api as c
from cython.cimports.c_api import BYTE, RECT, Image, Plane
from cython.cimports.freedirect.desktop.present.dirty_rects import mark_screen_dirty
from cython.cimports.freedirect.pixels.blit import blit_clipped
from cython.cimports.freedirect.pixels.plane import as_argb, no_effects
from cython.cimports.freedirect.pixels.rect import intersect_rects, is_empty
from cython.cimports.libc.stdlib import free, malloc


def prepare_movie() -> bint:
    """Start the movie's image as a copy of the screen. Return False if that is not possible."""
    if not is_empty(c.movie.rect):
        return True
    screen_image: Image = c.primary.image
    if c.primary.bounds.left or c.primary.bounds.top:  # another monitor is to the left or above
        return False
    full_rect: RECT = RECT(0, 0, screen_image.plane.width, screen_image.plane.height)
    plane: Plane = c.movie.image.plane
    if not plane.pixels or plane.width != full_rect.right or plane.height != full_rect.bottom:
        free(plane.pixels)
        pixels = cast(ptr[BYTE], malloc(4 * full_rect.right * full_rect.bottom))
        c.movie.image = as_argb(
            Plane(pixels, 4 * full_rect.right, full_rect.right, full_rect.bottom, 4)
        )
    screen_image.format.palette, screen_image.format.index_map = (c.screen_colours.palette, NULL)
    if c.movie.image.plane.pixels:
        blit_clipped(full_rect, c.movie.image, full_rect, screen_image, full_rect, no_effects())
    return c.movie.image.plane.pixels != NULL


def drop_movie() -> void:
    if not is_empty(c.movie.rect):
        mark_screen_dirty(addr(c.movie.rect))
        c.movie.rect = RECT(0, 0, 0, 0)


def drop_movie_under(rect: RECT) -> void:
    if not is_empty(intersect_rects(rect, c.movie.rect)):
        drop_movie()
