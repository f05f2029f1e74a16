"""Keeps what a movie player draws on an 8-bit screen in true colour, over the picture.

In the game's palette, which is often black by then, the movie could not be seen. It stays until
the game draws in its place. Callers hold the lock.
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
    picture: Image = screen.picture
    if screen.reach.left or screen.reach.top:  # a desktop with a monitor to the left
        return False
    whole: RECT = RECT(0, 0, picture.plane.width, picture.plane.height)
    plane: Plane = screen.movie.image.plane
    if not plane.pixels or plane.width != whole.right or plane.height != whole.bottom:
        free(plane.pixels)
        pixels = cython.cast(cython.pointer[BYTE], malloc(4 * whole.right * whole.bottom))
        screen.movie.image = as_argb(Plane(pixels, 4 * whole.right, whole.right, whole.bottom, 4))
    picture.format.palette, picture.format.places = screen.colours.palette, cython.NULL
    if screen.movie.image.plane.pixels:
        blit_within(whole, screen.movie.image, whole, picture, whole, no_effects())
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
def drop_movie_under(area: RECT) -> cython.void:
    if not is_empty(common(area, screen.movie.area)):
        drop_movie()
