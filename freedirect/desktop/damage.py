"""Which parts of its windows a fullscreen game expects to paint again.

Windows asks for more, after Alt+Tab or a new scale. Then the primary still has its pixels, which
many games would paint black and never draw again.
"""

import cython
from cython.cimports import table as c
from cython.cimports.freedirect.desktop.geometry import guest_of, inside, role_of
from cython.cimports.freedirect.pixels.rect import around, common, moved
from cython.cimports.table import BOOL, HANDLE, RECT, Guest, world


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def damage(window: HANDLE, area: RECT, with_children: BOOL) -> cython.void:
    """`area` is on the game's screen."""
    for index in range(world.guest_count if world.exclusive else 0):
        guest: cython.pointer[Guest] = cython.address(world.guests[index])
        if guest.role == c.ROLE_PICTURE and (
            guest.window == window or (with_children and c.IsChild(window, guest.window))
        ):
            home: RECT = inside(guest.window)
            guest.damaged = around(guest.damaged, moved(common(area, home), -home.left, -home.top))


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def paintable(window: HANDLE, asked: RECT) -> RECT:
    """Both count from the window's corner."""
    if world.exclusive and role_of(window) == c.ROLE_PICTURE:
        return common(asked, guest_of(window).damaged)
    return asked
