"""This module tracks each output window's dirty rectangle, and wakes the presenter.

Callers hold the display lock.
"""

import cython
from cython.cimports import table as c
from cython.cimports.freedirect.desktop.geometry import inside
from cython.cimports.freedirect.pixels.blit import move
from cython.cimports.freedirect.pixels.plane import no_key, part
from cython.cimports.freedirect.pixels.rect import around, common, is_empty, moved
from cython.cimports.table import HANDLE, RECT, Pane, Plane, screen, world


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def client_area(window: HANDLE) -> RECT:
    """Return a window's client rectangle in virtual coordinates, or an empty one if hidden."""
    is_visible: cython.bint = window == world.window or c.IsWindowVisible(window)
    return inside(window) if is_visible else RECT(0, 0, 0, 0)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def screen_follow_windows() -> cython.void:
    """Update the output windows' rectangles. Move a window's pixels with it, as a desktop does."""
    for index in range(screen.pane_count):
        output: cython.pointer[Pane] = cython.address(screen.panes[index])
        rect: RECT = client_area(output.window)
        if is_empty(rect) or c.IsIconic(output.window):
            continue
        dx: cython.int = rect.left - output.area.left
        dy: cython.int = rect.top - output.area.top
        kept: RECT = moved(output.drawn, output.area.left, output.area.top)
        kept = common(common(kept, screen.reach), moved(common(rect, screen.reach), -dx, -dy))
        if (dx or dy) and not is_empty(kept) and screen.picture.plane.pixels:
            source: Plane = part(screen.picture.plane, kept)
            dest: Plane = part(screen.picture.plane, moved(kept, dx, dy))
            move(cython.address(dest), cython.address(source), no_key())
        output.area = rect


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def screen_touch(rect: cython.pointer[RECT]) -> cython.void:
    if not screen.pane_count:
        screen.homeless = around(screen.homeless, rect[0])
        _wake_presenter()
    for index in range(screen.pane_count):
        output: cython.pointer[Pane] = cython.address(screen.panes[index])
        overlap: RECT = common(rect[0], output.area)
        if not is_empty(overlap):
            output.dirty = around(output.dirty, moved(overlap, -output.area.left, -output.area.top))
            output.drawn = around(output.drawn, output.dirty)
            _wake_presenter()


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def screen_refresh() -> cython.void:
    """Mark all that was ever drawn as dirty, after a change of colours or of windows."""
    for index in range(screen.pane_count):
        screen.panes[index].dirty = screen.panes[index].drawn
    _wake_presenter()


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def screen_watch() -> cython.void:
    """Make the presenter poll, since the game has a pointer or DC and may draw without a call."""
    if not screen.watched:
        screen.watched = True
        _wake_presenter()


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def screen_expose() -> cython.void:
    """Ask the presenter to repaint the windows.

    This takes no lock, since the lock's holder may be waiting for this thread to answer a message.
    """
    world.exposed = screen.pending = True
    c.send_signal(cython.address(screen.wake))


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def dc_for_sdl(window: HANDLE) -> HANDLE:
    """Replace GetDC for SDL, with a cached DC that is never the game's own.

    The game window's DC does not clip out child windows, since some of them are in the frame.
    """
    use_style: cython.int = 0 if window == world.window else 0x10000  # DCX_USESTYLE
    screen.sdl_dc = c.GetDCEx(window, 0, c.DCX_CACHE | use_style)
    return screen.sdl_dc


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _wake_presenter() -> cython.void:
    if not screen.pending:
        screen.pending = True
        c.send_signal(cython.address(screen.wake))
