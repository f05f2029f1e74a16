"""This module tracks which parts of its windows a fullscreen game expects to repaint.

Windows asks for more than that after Alt+Tab or a change of scale. The primary surface still has
those pixels, and many games would paint them black and never draw them again. Coordinates are
virtual: those of the display mode that the game sees.
"""

from cython import address as addr
from cython import pointer as ptr
from cython import void
from cython.cimports import c_api as c
from cython.cimports.c_api import BOOL, HANDLE, RECT, SubclassedWindow
from cython.cimports.freedirect.desktop.window.geometry import (
    find_subclassed_window,
    scaling_role,
    virtual_client_rect,
)
from cython.cimports.freedirect.pixels.rect import intersect_rects, offset_rect, union_rects


def add_update_rect(window: HANDLE, rect: RECT, with_children: BOOL) -> void:
    """Add a rectangle of the virtual screen to the window's update region."""
    for index in range(c.subclassed.count if c.game_window.is_exclusive else 0):
        entry: ptr[SubclassedWindow] = addr(c.subclassed.windows[index])
        if entry.role == c.ROLE_IN_PRIMARY and (
            entry.window == window or (with_children and c.IsChild(window, entry.window))
        ):
            client: RECT = virtual_client_rect(entry.window)
            entry.update_rect = union_rects(
                entry.update_rect,
                offset_rect(intersect_rects(rect, client), -client.left, -client.top),
            )


def clip_to_update_region(window: HANDLE, rect: RECT) -> RECT:
    """Clip a rectangle, in client coordinates, to what the game expects to repaint."""
    if c.game_window.is_exclusive and scaling_role(window) == c.ROLE_IN_PRIMARY:
        return intersect_rects(rect, find_subclassed_window(window).update_rect)
    return rect
