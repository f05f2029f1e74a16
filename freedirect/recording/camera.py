"""This module captures frames, in the same way for the recorder and for the player."""

from __future__ import annotations

import zlib

from _core import ffi, lib

from freedirect.desktop.presenter import presenter
from freedirect.desktop.view import Still
from freedirect.desktop.windows import Area, corners, size_of


class FrameGrabber:
    def __init__(self) -> None:
        self._still: Still | None = None
        self._layout: tuple[Area, int] | None = None
        self.checksum = 0

    def capture(self, rect: Area) -> memoryview:
        """Return the frame as blue, green, red and a spare byte, valid until the next capture."""
        layout = rect, lib.screen.picture.plane.depth
        if not self._still or layout != self._layout:
            self._layout, self._still = layout, Still(size_of(rect), layout[1])
        pixels = self._still.picture(rect, [overlay.twin() for overlay in presenter.layers])
        if self._still.struct.changed.bottom:
            self.checksum = zlib.crc32(pixels)
        return pixels


def get_visible_rect() -> Area | None:
    """Return the rectangle of the primary surface that the game's first window shows."""
    screen = lib.screen
    if not screen.picture.plane.pixels:
        return None
    lib.screen_follow_windows()
    rects = [corners(pane.area) for pane in screen.panes[0 : screen.pane_count]]
    if screen.exclusive:
        rects.append(corners(screen.reach))
    return next((rect for rect in rects if min(size_of(rect)) > 0), None)


def get_screen_palette() -> memoryview:
    buffer: memoryview = ffi.buffer(lib.screen.colours.palette)
    return buffer
