"""This module tracks each output window's dirty rectangle, and wakes the presenter.

An output window is one that shows a part of the primary surface. Virtual coordinates and the
virtual screen are those that the game sees. Callers hold the display lock.
"""

from cython import address as addr
from cython import bint, int, void
from cython import pointer as ptr
from cython.cimports import c_api as c
from cython.cimports.c_api import HANDLE, RECT, OutputWindow, Plane
from cython.cimports.freedirect.desktop.window.geometry import virtual_client_rect
from cython.cimports.freedirect.pixels.blit import move_plane
from cython.cimports.freedirect.pixels.plane import no_colour_key, sub_plane
from cython.cimports.freedirect.pixels.rect import (
    intersect_rects,
    is_empty,
    offset_rect,
    union_rects,
)


def visible_client_rect(window: HANDLE) -> RECT:
    """Return a window's client rectangle in virtual coordinates, or an empty one if hidden."""
    is_visible: bint = window == c.game_window.handle or c.IsWindowVisible(window)
    return virtual_client_rect(window) if is_visible else RECT(0, 0, 0, 0)


def update_output_rects() -> void:
    """Update the output windows' rectangles. Move a window's pixels with it, as a desktop does."""
    if c.RtlDllShutdownInProgress():
        return  # a thread may have died while it held Wine's lock on the windows
    for index in range(c.output_windows.count):
        output: ptr[OutputWindow] = addr(c.output_windows.items[index])
        rect: RECT = visible_client_rect(output.window)
        if is_empty(rect) or c.IsIconic(output.window):
            continue
        dx: int = rect.left - output.rect.left
        dy: int = rect.top - output.rect.top
        moved_area: RECT = offset_rect(output.ever_drawn, output.rect.left, output.rect.top)
        moved_area = intersect_rects(
            intersect_rects(moved_area, c.primary.bounds),
            offset_rect(intersect_rects(rect, c.primary.bounds), -dx, -dy),
        )
        if (dx or dy) and not is_empty(moved_area) and c.primary.image.plane.pixels:
            source: Plane = sub_plane(c.primary.image.plane, moved_area)
            dest: Plane = sub_plane(c.primary.image.plane, offset_rect(moved_area, dx, dy))
            move_plane(addr(dest), addr(source), no_colour_key())
        output.rect = rect


def mark_screen_dirty(rect: ptr[RECT]) -> void:
    if not c.output_windows.count:
        c.output_windows.windowless_dirty = union_rects(c.output_windows.windowless_dirty, rect[0])
        _wake_presenter()
    for index in range(c.output_windows.count):
        output: ptr[OutputWindow] = addr(c.output_windows.items[index])
        overlap: RECT = intersect_rects(rect[0], output.rect)
        if not is_empty(overlap):
            output.dirty = union_rects(
                output.dirty, offset_rect(overlap, -output.rect.left, -output.rect.top)
            )
            output.ever_drawn = union_rects(output.ever_drawn, output.dirty)
            _wake_presenter()


def mark_all_dirty() -> void:
    """Mark every area that the game has drawn on as dirty, after a change of colours or windows."""
    for index in range(c.output_windows.count):
        c.output_windows.items[index].dirty = c.output_windows.items[index].ever_drawn
    _wake_presenter()


def start_polling_screen() -> void:
    """Make the presenter poll, since the game has a pointer or DC and may draw without a call."""
    if not c.primary.needs_polling:
        c.primary.needs_polling = True
        _wake_presenter()


def request_repaint() -> void:
    """Ask the presenter to repaint the windows.

    This takes no lock, since the lock's holder may be waiting for this thread to answer a message.
    """
    c.presentation.needs_repaint = c.presentation.has_work = True
    c.signal_condition(addr(c.presentation.wake_signal))


def get_dc_for_sdl(window: HANDLE) -> HANDLE:
    """Stand in for GetDC in SDL. Return a DC from Windows' cache, never the game's CS_OWNDC one.

    For the game window, ignore WS_CLIPCHILDREN: some child windows are part of the primary surface,
    so the presenter must be able to draw over them.
    """
    use_style: int = 0 if window == c.game_window.handle else 0x10000  # DCX_USESTYLE
    c.presentation.sdl_dc = c.GetDCEx(window, 0, c.DCX_CACHE | use_style)
    return c.presentation.sdl_dc


def _wake_presenter() -> void:
    if not c.presentation.has_work:
        c.presentation.has_work = True
        c.signal_condition(addr(c.presentation.wake_signal))
