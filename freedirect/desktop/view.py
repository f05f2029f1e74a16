"""One window's share of the presenter's work."""

from __future__ import annotations

from _core import ffi, lib

from freedirect.desktop.canvas import Canvas
from freedirect.desktop.windows import Area, client_size, corners

TYPE_CHECKING = False
if TYPE_CHECKING:
    from _core import CData

# The picture's width, height and bytes a pixel; the window's size; where the picture goes in it.
Layout = tuple[int, int, int, tuple[int, int], Area]


def layout_of(pane: CData) -> Layout:
    left, top, right, bottom = corners(pane.area)
    size = (right - left, bottom - top)
    if pane.window == lib.world.window:
        desktop = corners(lib.world.desktop)[2:]
        return *size, lib.screen.picture.plane.depth, desktop, corners(lib.world.viewport)
    return *size, lib.screen.picture.plane.depth, size, (0, 0, *size)


class View:
    def __init__(self, window: int, layout: Layout) -> None:
        self.window = window
        self.layout = layout
        self._fullscreen = window == lib.world.window
        width, height, depth, self._size, viewport = layout
        self._canvas: Canvas | None = None
        self._shown = ffi.new("RECT *")
        self._snapshot = ffi.new("Snapshot *", {"viewport": viewport, "fresh": True})
        self._shadow = ffi.new("BYTE[]", width * height * depth)
        self._snapshot.shadow.plane = (self._shadow, width * depth, width, height, depth)
        if (viewport[2] - viewport[0], viewport[3] - viewport[1]) != (width, height):
            self._frame = ffi.new("BYTE[]", width * height * 4)
            self._snapshot.frame = (self._frame, width * 4, width, height, 4)

    @property
    def ready(self) -> bool:
        return self._canvas is not None

    def prepare(self) -> None:
        """Make the canvas, unless the window is minimized or in the middle of a resize."""
        if not self._canvas and client_size(self.window) == self._size:
            canvas = Canvas(self.window)
            if canvas.size == self._size == client_size(self.window):
                self._canvas = canvas
                self._snapshot.canvas = canvas.plane
            else:
                canvas.close()

    def take(self, pane: CData, layered: bool) -> bool:
        return bool(lib.snapshot_take(self._snapshot, ffi.addressof(pane), layered))

    def show(self, layers: CData, exposed: bool) -> None:
        """The bars beside a fullscreen picture go out only at first, and when `exposed`."""
        assert self._canvas
        with_borders = self._fullscreen and (exposed or self._snapshot.fresh)
        lib.snapshot_draw(self._snapshot, layers, len(layers), self._shown)
        self._canvas.show(*((0, 0, *self._size) if with_borders else corners(self._shown)))

    def close(self) -> None:
        if self._canvas:
            self._canvas.close()
