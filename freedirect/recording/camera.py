"""Takes frames in the same way while recording and while replaying."""

from __future__ import annotations

import zlib

from _core import ffi, lib

from freedirect.desktop.presenter import presenter
from freedirect.desktop.view import Still
from freedirect.desktop.windows import Area, corners, size_of


class Camera:
    def __init__(self) -> None:
        self._still: Still | None = None
        self._aim: tuple[Area, int] | None = None
        self.checksum = 0

    def take(self, area: Area) -> memoryview:
        """Blue, green, red and a spare byte. They last until the next frame."""
        aim = area, lib.screen.picture.plane.depth
        if not self._still or aim != self._aim:
            self._aim, self._still = aim, Still(size_of(area), aim[1])
        pixels = self._still.picture(area, [layer.twin() for layer in presenter.layers])
        if self._still.struct.changed.bottom:
            self.checksum = zlib.crc32(pixels)
        return pixels


def visible_area() -> Area | None:
    """The part of the primary that the game's first window shows."""
    screen = lib.screen
    if not screen.picture.plane.pixels:
        return None
    lib.screen_follow_windows()
    areas = [corners(pane.area) for pane in screen.panes[0 : screen.pane_count]]
    if screen.exclusive:
        areas.append(corners(screen.reach))
    return next((area for area in areas if min(size_of(area)) > 0), None)


def screen_palette() -> memoryview:
    buffer: memoryview = ffi.buffer(lib.screen.colours.palette)
    return buffer
