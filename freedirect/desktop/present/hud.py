"""This module draws the HUD: the frame rate, a graph of frame times, and short messages."""

from __future__ import annotations

from _core import ffi, lib

from freedirect.api.win32 import D3DDDIFMT, WIN32
from freedirect.desktop.present.overlay_image import OverlayImage
from freedirect.desktop.timing import frame_times
from freedirect.desktop.window.windows import Rect, offset_rect
from freedirect.state.desktop import FRAME_HISTORY, TIME
from freedirect.state.pixels import KIND, ROP

_WIDTH, _TEXT_HEIGHT, _GRAPH_HEIGHT, _MARGIN = 312, 15, 36, 4
_HEIGHT = 2 * _TEXT_HEIGHT + _GRAPH_HEIGHT
_REDRAW_INTERVAL = TIME.SECOND // 8
# The graph has a pixel for each millisecond, and a line at a sixtieth of a second.
_TARGET_MS = 17
_TEXT_COLOUR, _GRAPH_COLOUR, _TARGET_COLOUR = 0xFFFFFF, 0x60FF60, 0x606060


class Hud:
    def __init__(self) -> None:
        self._pixels = ffi.new("BYTE[]", 4 * _WIDTH * _HEIGHT)
        plane = (self._pixels, 4 * _WIDTH, _WIDTH, _HEIGHT, 4)
        # The format's ID is negative, so that it equals no surface's.
        self._image = ffi.new("Image *", (plane, (-2, KIND.RGB, 32, 0xFF0000, 0xFF00, 0xFF)))
        memory = ffi.new("D3DKMT_DESTROYDCFROMMEMORY *")
        lib.open_memory_dc(memory, ffi.addressof(self._image.plane), D3DDDIFMT.X8R8G8B8, ffi.NULL)
        self._dc: int = memory.hDc
        font = ffi.new("LOGFONTW *", {"lfHeight": -11, "lfFaceName": "Tahoma"})
        lib.SelectObject(self._dc, lib.CreateFontIndirectW(font))
        lib.SelectObject(self._dc, lib.GetStockObject(WIN32.DC_PEN))
        lib.SetBkMode(self._dc, WIN32.TRANSPARENT)
        lib.SetTextColor(self._dc, _TEXT_COLOUR)
        self._drawn_state: tuple[object, ...] = ()
        self._overlay: OverlayImage | None = None

    def render(self, output_rect: Rect, with_graph: bool, message: str) -> OverlayImage | None:
        """Return the HUD as an overlay in the top left corner of `output_rect`."""
        state = output_rect, message, with_graph and lib.real_now() // _REDRAW_INTERVAL
        if state != self._drawn_state:
            self._drawn_state = state
            source_rect = (0, 0, *self._draw(with_graph, message))
            dest_rect = offset_rect(source_rect, output_rect[0] + _MARGIN, output_rect[1] + _MARGIN)
            self._overlay = OverlayImage(
                self._image[0], len(self._pixels), source_rect, dest_rect, {"rop": ROP.COPY}, None
            )
        return self._overlay

    def _draw(self, with_graph: bool, message: str) -> tuple[int, int]:
        """Redraw the HUD's image, and return the size of the part that is used."""
        ffi.memmove(self._pixels, bytes(len(self._pixels)), len(self._pixels))
        width = height = 0
        if with_graph:
            width = max(self._draw_text(_summary(), 0), FRAME_HISTORY.LENGTH)
            height = _TEXT_HEIGHT + _GRAPH_HEIGHT
            self._draw_line(
                [(0, height - 1 - _TARGET_MS), (FRAME_HISTORY.LENGTH, height - 1 - _TARGET_MS)],
                _TARGET_COLOUR,
            )
            durations = [
                min(round(time / TIME.MILLISECOND), _GRAPH_HEIGHT - 1)
                for time in frame_times.durations(frame_times.end_times())
            ]
            self._draw_line(
                [(x, height - 1 - time) for x, time in enumerate(durations)], _GRAPH_COLOUR
            )
        if message:
            width = max(width, self._draw_text(message, height))
            height += _TEXT_HEIGHT
        lib.GdiFlush()
        return min(width, _WIDTH), height

    def _draw_text(self, text: str, top: int) -> int:
        characters = ffi.new("wchar_t[]", text)
        size = ffi.new("POINT *")
        lib.TextOutW(self._dc, _MARGIN, top, characters, len(characters) - 1)
        lib.GetTextExtentPoint32W(self._dc, characters, len(characters) - 1, size)
        return int(size.x + 2 * _MARGIN)

    def _draw_line(self, points: list[tuple[int, int]], colour: int) -> None:
        lib.SetDCPenColor(self._dc, colour)
        lib.Polyline(self._dc, points, len(points))


def _summary() -> str:
    """Return the frame rate and the longest frame time of the last second, as text."""
    durations = frame_times.durations(frame_times.end_times(lib.real_now() - TIME.SECOND))
    if not durations:
        return "0 fps"
    rate, worst = len(durations) * TIME.SECOND / sum(durations), max(durations) / TIME.MILLISECOND
    return f"{rate:.0f} fps, worst {worst:.0f} ms"
