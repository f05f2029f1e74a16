"""Keeps track of which parts of the game's screen have been drawn on. Callers hold the lock."""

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
    """Where a window's inside is on the game's screen. Empty if it is hidden."""
    shows: cython.bint = window == world.window or c.IsWindowVisible(window)
    return inside(window) if shows else RECT(0, 0, 0, 0)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def screen_follow_windows() -> cython.void:
    """A window that has moved takes its pixels along, as on a real desktop."""
    for index in range(screen.pane_count):
        pane: cython.pointer[Pane] = cython.address(screen.panes[index])
        area: RECT = client_area(pane.window)
        if is_empty(area) or c.IsIconic(pane.window):
            continue
        x: cython.int = area.left - pane.area.left
        y: cython.int = area.top - pane.area.top
        kept: RECT = moved(pane.drawn, pane.area.left, pane.area.top)
        kept = common(common(kept, screen.reach), moved(common(area, screen.reach), -x, -y))
        if (x or y) and not is_empty(kept) and screen.picture.plane.pixels:
            before: Plane = part(screen.picture.plane, kept)
            after: Plane = part(screen.picture.plane, moved(kept, x, y))
            move(cython.address(after), cython.address(before), no_key())
        pane.area = area


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def screen_touch(area: cython.pointer[RECT]) -> cython.void:
    if not screen.pane_count:
        screen.homeless = around(screen.homeless, area[0])
        _wake_presenter()
    for index in range(screen.pane_count):
        pane: cython.pointer[Pane] = cython.address(screen.panes[index])
        touched: RECT = common(area[0], pane.area)
        if not is_empty(touched):
            pane.dirty = around(pane.dirty, moved(touched, -pane.area.left, -pane.area.top))
            pane.drawn = around(pane.drawn, pane.dirty)
            _wake_presenter()


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def screen_refresh() -> cython.void:
    """Show everything again: its colours or its windows have changed."""
    for index in range(screen.pane_count):
        screen.panes[index].dirty = screen.panes[index].drawn
    _wake_presenter()


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def screen_watch() -> cython.void:
    """The game has a pointer or a DC, through which it may draw at any time without a call."""
    if not screen.watched:
        screen.watched = True
        _wake_presenter()


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def screen_expose() -> cython.void:
    """Needs no lock: its holder may be waiting for this thread to answer a message."""
    world.exposed = screen.pending = True
    c.send_signal(cython.address(screen.wake))


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def dc_for_sdl(window: HANDLE) -> HANDLE:
    """Never the game's own DC. The stage's covers its children, since some are in the picture."""
    use_style: cython.int = 0 if window == world.window else 0x10000  # no SDK header names it
    screen.sdl_dc = c.GetDCEx(window, 0, c.DCX_CACHE | use_style)
    return screen.sdl_dc


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _wake_presenter() -> cython.void:
    if not screen.pending:
        screen.pending = True
        c.send_signal(cython.address(screen.wake))
