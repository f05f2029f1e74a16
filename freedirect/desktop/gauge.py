"""The overlay in the picture's corner: the frame rate, a graph of frame times, and short notes."""

from __future__ import annotations

from _core import ffi, lib

from freedirect.api.desktop import HISTORY, TIME
from freedirect.api.pixels import KIND, ROP
from freedirect.api.win32 import WIN32
from freedirect.desktop.layer import Layer
from freedirect.desktop.windows import Area, moved

_WIDTH, _LINE, _GRAPH, _MARGIN = 312, 15, 36, 4
_HEIGHT = 2 * _LINE + _GRAPH
_X8R8G8B8 = 22
_REDRAW = TIME.SECOND // 8
# The graph has a pixel for each millisecond, and a line at a sixtieth of a second.
_GOAL = 17
_TEXT, _LINE_COLOUR, _GOAL_COLOUR = 0xFFFFFF, 0x60FF60, 0x606060


class Gauge:
    def __init__(self) -> None:
        self._pixels = ffi.new("BYTE[]", 4 * _WIDTH * _HEIGHT)
        plane = (self._pixels, 4 * _WIDTH, _WIDTH, _HEIGHT, 4)
        self._image = ffi.new("Image *", (plane, (-2, KIND.RGB, 32, 0xFF0000, 0xFF00, 0xFF)))
        memory = ffi.new("D3DKMT_DESTROYDCFROMMEMORY *")
        lib.open_memory_dc(memory, ffi.addressof(self._image.plane), _X8R8G8B8, ffi.NULL)
        self._dc: int = memory.hDc
        font = ffi.new("LOGFONTW *", {"lfHeight": -11, "lfFaceName": "Tahoma"})
        lib.SelectObject(self._dc, lib.CreateFontIndirectW(font))
        lib.SelectObject(self._dc, lib.GetStockObject(WIN32.DC_PEN))
        lib.SetBkMode(self._dc, WIN32.TRANSPARENT)
        lib.SetTextColor(self._dc, _TEXT)
        self._drawn: tuple[object, ...] = ()
        self._layer: Layer | None = None

    def layer(self, pane: Area, with_graph: bool, note: str) -> Layer | None:
        state = pane, note, with_graph and lib.real_now() // _REDRAW
        if state != self._drawn:
            self._drawn = state
            taken = (0, 0, *self._draw(with_graph, note))
            area = moved(taken, pane[0] + _MARGIN, pane[1] + _MARGIN)
            self._layer = Layer(
                self._image[0], len(self._pixels), taken, area, {"rop": ROP.COPY}, None
            )
        return self._layer

    def _draw(self, with_graph: bool, note: str) -> tuple[int, int]:
        """Returns the size of the part that is used."""
        ffi.memmove(self._pixels, bytes(len(self._pixels)), len(self._pixels))
        width = height = 0
        if with_graph:
            ends = _frame_ends()
            width = max(self._write(_summary(ends), 0), HISTORY.LENGTH)
            height = _LINE + _GRAPH
            self._line(
                [(0, height - 1 - _GOAL), (HISTORY.LENGTH, height - 1 - _GOAL)], _GOAL_COLOUR
            )
            times = [min(round(time / TIME.MILLISECOND), _GRAPH - 1) for time in _durations(ends)]
            self._line([(x, height - 1 - time) for x, time in enumerate(times)], _LINE_COLOUR)
        if note:
            width = max(width, self._write(note, height))
            height += _LINE
        lib.GdiFlush()
        return min(width, _WIDTH), height

    def _write(self, text: str, top: int) -> int:
        letters = ffi.new("wchar_t[]", text)
        size = ffi.new("POINT *")
        lib.TextOutW(self._dc, _MARGIN, top, letters, len(letters) - 1)
        lib.GetTextExtentPoint32W(self._dc, letters, len(letters) - 1, size)
        return int(size.x + 2 * _MARGIN)

    def _line(self, points: list[tuple[int, int]], colour: int) -> None:
        lib.SetDCPenColor(self._dc, colour)
        lib.Polyline(self._dc, points, len(points))


def _frame_ends() -> list[int]:
    return sorted(filter(None, ffi.unpack(lib.pace.history, HISTORY.LENGTH)))


def _durations(ends: list[int]) -> list[int]:
    return [later - earlier for earlier, later in zip(ends, ends[1:], strict=False)]  # noqa: RUF007


def _summary(ends: list[int]) -> str:
    """Of the last second."""
    since = lib.real_now() - TIME.SECOND
    times = _durations([end for end in ends if end > since])
    if not times:
        return "0 fps"
    rate, worst = len(times) * TIME.SECOND / sum(times), max(times) / TIME.MILLISECOND
    return f"{rate:.0f} fps, worst {worst:.0f} ms"
