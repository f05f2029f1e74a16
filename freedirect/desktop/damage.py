"""This module tracks which parts of its windows a fullscreen game expects to repaint.

Windows asks for more than that after Alt+Tab or a change of scale. The primary surface still has
those pixels, and many games would paint them black and never draw them again.
"""

import cython
from cython.cimports import table as c
from cython.cimports.freedirect.desktop.geometry import guest_of, inside, role_of
from cython.cimports.freedirect.pixels.rect import around, common, moved
from cython.cimports.table import BOOL, HANDLE, RECT, Guest, world


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def damage(window: HANDLE, rect: RECT, with_children: BOOL) -> cython.void:
    """Add a rectangle of the virtual screen to the window's update region."""
    for index in range(world.guest_count if world.exclusive else 0):
        entry: cython.pointer[Guest] = cython.address(world.guests[index])
        if entry.role == c.ROLE_PICTURE and (
            entry.window == window or (with_children and c.IsChild(window, entry.window))
        ):
            client: RECT = inside(entry.window)
            entry.damaged = around(
                entry.damaged, moved(common(rect, client), -client.left, -client.top)
            )


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def clip_to_update_region(window: HANDLE, rect: RECT) -> RECT:
    """Clip a rectangle, in client coordinates, to what the game expects to repaint."""
    if world.exclusive and role_of(window) == c.ROLE_PICTURE:
        return common(rect, guest_of(window).damaged)
    return rect
