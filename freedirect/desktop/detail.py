"""Keeps the fine pixels of what Direct3D has put on the screen. Callers hold the lock."""

import cython
from cython.cimports import table as c
from cython.cimports.freedirect.desktop.screen import screen_refresh
from cython.cimports.freedirect.pixels.blit import blit_within
from cython.cimports.freedirect.pixels.marks import mark
from cython.cimports.freedirect.pixels.plane import as_argb, no_effects, no_key, part
from cython.cimports.freedirect.pixels.rect import common, contains, is_empty, moved, times
from cython.cimports.freedirect.pixels.rows import copy
from cython.cimports.libc.stdint import int64_t
from cython.cimports.libc.stdlib import calloc, free
from cython.cimports.table import BYTE, RECT, Pane, Plane, screen, world


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def fineness_for(width: cython.int, height: cython.int, percent: cython.int) -> cython.int:
    """For a picture of this size, which is stretched so much on its way to the game's screen."""
    shown: int64_t = percent
    if world.window:
        port, stage = world.viewport, world.shown
        shown = max(
            shown * (port.right - port.left) // max(stage.right - stage.left, 1),
            shown * (port.bottom - port.top) // max(stage.bottom - stage.top, 1),
        )
    # Rounded up, unless it is less than an eighth over.
    fineness: cython.int = min((shown + 87) // 100, c.FINENESS_MOST)
    while fineness > 1 and (
        fineness * max(width, height) > c.RASTER_LARGEST
        or fineness * width * fineness * height > c.FINENESS_PIXELS
    ):
        fineness -= 1
    return max(fineness, 1)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def detail_in(pane: cython.pointer[Pane]) -> cython.int:
    """Its fineness, or zero if the pane has none."""
    fits: cython.bint = pane.window == screen.detail.window and _has_room_for(pane)
    return screen.detail.fineness if fits else 0


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def show_detail(area: RECT, piece: RECT, fine: Plane, taken: RECT, expected: Plane) -> cython.void:
    """The part `taken` of `fine` stands for `area` of the screen, of which `piece` was drawn.

    `expected` is the primary's memory, or what is about to be.
    """
    pane = _pane_at(piece)
    if not pane or not _begin(pane):
        cover_detail(piece)
        return
    detail = cython.address(screen.detail)
    piece = common(piece, pane.area)
    own: RECT = moved(piece, -pane.area.left, -pane.area.top)
    to, origin = part(detail.expected, own), part(expected, piece)
    copy(cython.address(to), cython.address(origin), no_key())
    mark(detail.covered, own, False)

    own = times(own, detail.fineness)
    area = times(moved(area, -pane.area.left, -pane.area.top), detail.fineness)
    blit_within(own, as_argb(detail.colours), area, as_argb(fine), taken, no_effects())


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def cover_detail(area: RECT) -> cython.void:
    """This part of the screen has been painted over, if perhaps in the same colours."""
    for index in range(screen.pane_count):
        pane = cython.address(screen.panes[index])
        if not detail_in(pane):
            continue
        if contains(area, common(pane.area, screen.reach)):
            screen.detail.fineness = 0
        else:
            mark(screen.detail.covered, moved(area, -pane.area.left, -pane.area.top), True)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def free_detail() -> cython.void:
    free(screen.detail.colours.pixels)
    screen.detail.colours = screen.detail.expected = Plane(cython.NULL, 0, 0, 0, 0)
    screen.detail.fineness = 0


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _has_room_for(pane: cython.pointer[Pane]) -> cython.bint:
    expected: Plane = screen.detail.expected
    return (
        expected.width == pane.area.right - pane.area.left
        and expected.height == pane.area.bottom - pane.area.top
        and expected.depth == screen.picture.plane.depth
    )


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _pane_at(area: RECT) -> cython.pointer[Pane]:
    """The stage comes first."""
    for index in range(screen.pane_count):
        if not is_empty(common(area, screen.panes[index].area)):
            return cython.address(screen.panes[index])
    return cython.NULL


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _begin(pane: cython.pointer[Pane]) -> cython.bint:
    """Have the detail be this pane's, as fine as it is shown now. False if there is no memory."""
    detail = cython.address(screen.detail)
    width: cython.int = pane.area.right - pane.area.left
    height: cython.int = pane.area.bottom - pane.area.top
    fineness: cython.int = fineness_for(width, height, 100) if pane.window == world.window else 1
    if detail_in(pane) == fineness:
        return True
    screen_refresh()
    if not _has_room_for(pane) or detail.colours.width != fineness * width:
        free_detail()
        depth: cython.int = screen.picture.plane.depth
        block = cython.cast(
            cython.pointer[BYTE], calloc(width * height, 4 * fineness * fineness + depth + 1)
        )
        if not block:
            return False
        detail.colours = Plane(block, 4 * fineness * width, fineness * width, fineness * height, 4)
        block += detail.colours.pitch * detail.colours.height
        detail.expected = Plane(block, depth * width, width, height, depth)
        block += depth * width * height
        detail.covered = Plane(block, width, width, height, 1)
    detail.window, detail.fineness = pane.window, fineness
    mark(detail.covered, RECT(0, 0, width, height), True)
    return True
