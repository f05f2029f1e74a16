"""This module captures frames, in the same way for the recorder and for the player."""

from __future__ import annotations

import zlib

from _core import ffi, lib

from freedirect.desktop.present.presenter import presenter
from freedirect.desktop.present.view import StillFrame
from freedirect.desktop.window.windows import Rect, rect_size, rect_to_tuple


class FrameGrabber:
    def __init__(self) -> None:
        self._still: StillFrame | None = None
        self._layout: tuple[Rect, int] | None = None  # with the bytes per pixel
        self.checksum = 0

    def capture(self, rect: Rect) -> memoryview:
        """Return the frame as blue, green, red and a spare byte, valid until the next capture."""
        layout = rect, lib.primary.image.plane.bytes_per_pixel
        if not self._still or layout != self._layout:
            self._layout, self._still = layout, StillFrame(rect_size(rect), layout[1])
        pixels = self._still.render(rect, [overlay.frozen_copy() for overlay in presenter.overlays])
        if self._still.struct.changed.bottom:  # the rectangle that changed is not empty
            self.checksum = zlib.crc32(pixels)
        return pixels


def get_visible_rect() -> Rect | None:
    """Return the rectangle of the primary surface that the game's first window shows."""
    if not lib.primary.image.plane.pixels:
        return None
    lib.update_output_rects()
    rects = [
        rect_to_tuple(output.rect)
        for output in lib.output_windows.items[0 : lib.output_windows.count]
    ]
    if lib.primary.is_exclusive:
        rects.append(rect_to_tuple(lib.primary.bounds))
    return next((rect for rect in rects if min(rect_size(rect)) > 0), None)


def get_screen_palette() -> memoryview:
    return ffi.buffer(lib.screen_colours.palette)
