"""This module keeps what a movie player draws on an 8-bit screen as a true-colour overlay.

The movie would be invisible in the game's palette, which is often black by then. The overlay stays
until the game draws in its place. Callers hold the display lock.
"""

import cython
from cython.cimports.freedirect.desktop.screen import screen_touch
from cython.cimports.freedirect.pixels.blit import blit_within
from cython.cimports.freedirect.pixels.plane import as_argb, no_effects
from cython.cimports.freedirect.pixels.rect import common, is_empty
from cython.cimports.libc.stdlib import free, malloc
from cython.cimports.table import BYTE, RECT, Image, Plane, screen


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def prepare_movie() -> cython.bint:
    """Make the movie's plane ready to be drawn on. Return False if there is no memory."""
    if not is_empty(screen.movie.area):
        return True
    screen_image: Image = screen.picture
    if screen.reach.left or screen.reach.top:  # a desktop with a monitor to the left
        return False
    full_rect: RECT = RECT(0, 0, screen_image.plane.width, screen_image.plane.height)
    plane: Plane = screen.movie.image.plane
    if not plane.pixels or plane.width != full_rect.right or plane.height != full_rect.bottom:
        free(plane.pixels)
        pixels = cython.cast(cython.pointer[BYTE], malloc(4 * full_rect.right * full_rect.bottom))
        screen.movie.image = as_argb(
            Plane(pixels, 4 * full_rect.right, full_rect.right, full_rect.bottom, 4)
        )
    screen_image.format.palette, screen_image.format.places = screen.colours.palette, cython.NULL
    if screen.movie.image.plane.pixels:
        blit_within(full_rect, screen.movie.image, full_rect, screen_image, full_rect, no_effects())
    return screen.movie.image.plane.pixels != cython.NULL


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def drop_movie() -> cython.void:
    if not is_empty(screen.movie.area):
        screen_touch(cython.address(screen.movie.area))
        screen.movie.area = RECT(0, 0, 0, 0)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def drop_movie_under(rect: RECT) -> cython.void:
    if not is_empty(common(rect, screen.movie.area)):
        drop_movie()
