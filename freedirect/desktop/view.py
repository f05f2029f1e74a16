"""One window's share of the presenter's work."""

from __future__ import annotations

from _core import ffi, lib

from freedirect.api.pixels import FILTER
from freedirect.desktop import guests, windows
from freedirect.desktop.canvas import Canvas
from freedirect.desktop.layer import Layer, structs_of
from freedirect.desktop.sdl import SdlError
from freedirect.desktop.windows import Area, client_size, corners, size_of
from freedirect.settings import settings

TYPE_CHECKING = False
if TYPE_CHECKING:
    from _core import CData

# The picture's size and bytes a pixel; the window's size; where and how the picture goes in it.
Layout = tuple[tuple[int, int], int, tuple[int, int], Area, int | None]


def layout_of(pane: CData) -> Layout:
    """The filter is None in a window that is not the stage."""
    size, depth = size_of(corners(pane.area)), lib.screen.picture.plane.depth
    if pane.window != lib.world.window:
        return size, depth, size, (0, 0, *size), None
    real = client_size(pane.window)
    return (
        size,
        depth,
        real,
        corners(lib.viewport_in(*real)),
        getattr(FILTER, settings.filter.upper()),
    )


class Snapshot:
    """A copy of a pane, and the memory in which it is converted."""

    def __init__(self, size: tuple[int, int], depth: int, viewport: Area) -> None:
        self.struct = ffi.new("Snapshot *", {"viewport": viewport, "fresh": True})
        self._memory: list[CData] = []
        self._size, self._scaled = size, size_of(viewport) != size
        self._fineness = 0
        self.struct.shadow.plane = self.plane(size, depth)
        if self._scaled:
            self.struct.frame = self.plane(size, 4)

    def plane(self, size: tuple[int, int], depth: int) -> tuple[CData, int, int, int, int]:
        self._memory.append(ffi.new("BYTE[]", size[0] * size[1] * depth))
        return self._memory[-1], size[0] * depth, *size, depth

    def make_room(self, fineness: int) -> None:
        """For detail; with zero, for none. If memory is short, the game's own pixels show."""
        if fineness == self._fineness:
            return
        self._fineness = fineness
        struct = self.struct
        struct.fresh = True
        struct.fine.pixels = ffi.NULL
        if not self._scaled:
            struct.frame.pixels = ffi.NULL
        del self._memory[1 + self._scaled :]
        if not fineness:
            return
        try:
            fine = self.plane((self._size[0] * fineness, self._size[1] * fineness), 4)
            struct.coarse = self.plane(self._size, 1)
            if not self._scaled:
                struct.frame = self.plane(self._size, 4)
        except MemoryError:
            return
        struct.fine = fine

    def take(self, pane: CData, layered: bool) -> bool:
        return bool(lib.snapshot_take(self.struct, pane, layered))

    def draw(self, layers: CData) -> Area:
        """Returns the part of the canvas that must go to the window."""
        shown = ffi.new("RECT *")
        lib.snapshot_draw(self.struct, layers, len(layers), shown)
        return corners(shown)


class Still(Snapshot):
    """A snapshot for no window: unscaled, and whole."""

    def __init__(self, size: tuple[int, int], depth: int, *, retouched: bool = False) -> None:
        super().__init__(size, depth, (0, 0, *size))
        self.struct.retouched = retouched
        self.struct.canvas = self.plane(size, 4)

    def picture(self, area: Area, layers: list[Layer]) -> memoryview:
        """With the lock held. Blue, green, red and a spare byte, until the next call."""
        self.take(ffi.new("Pane *", {"area": area, "dirty": (0, 0, *self._size)}), bool(layers))
        return self.converted(layers)

    def copy(self, other: Snapshot) -> None:
        """With the lock held, take the pixels and colours that another of this size has."""
        own, theirs = self.struct, other.struct
        ffi.memmove(self._memory[0], theirs.shadow.plane.pixels, len(self._memory[0]))
        own.area, own.colours, own.shadow.format = theirs.area, theirs.colours, theirs.shadow.format
        own.shadow.format.palette = own.colours.palette
        own.changed = (0, 0, *self._size)

    def converted(self, layers: list[Layer]) -> memoryview:
        self.draw(structs_of(layers))
        pixels: memoryview = ffi.buffer(self._memory[-1])
        return pixels


class View:
    def __init__(self, window: int, layout: Layout, *, retouched: bool) -> None:
        self.window = window
        self.layout = layout
        size, depth, self._size, viewport, scaler = layout
        self._is_stage = scaler is not None
        self._canvas: Canvas | None = None
        self._controls: dict[int, Area] = {}
        self.snapshot = Snapshot(size, depth, viewport)
        self.snapshot.struct.filter = scaler or 0
        self.snapshot.struct.retouched = retouched

    @property
    def ready(self) -> bool:
        return self._canvas is not None

    def prepare(self) -> None:
        """Make the canvas, unless the window is minimized or in the middle of a resize."""
        if self._canvas or not self._fits():
            return
        try:
            canvas = Canvas(self.window)
        except SdlError:
            if self._fits():
                raise
            return
        if canvas.size == self._size and self._fits():
            self._canvas = canvas
            self.snapshot.struct.canvas = canvas.plane
        else:
            canvas.close()

    def take(self, pane: CData, layered: bool) -> bool:
        """With the lock held. False if there is nothing new."""
        self.snapshot.make_room(lib.detail_in(pane))
        return self.snapshot.take(pane, layered)

    def show(self, layers: CData, exposed: bool) -> None:
        """The bars beside the stage's picture go out only at first, and when `exposed`."""
        assert self._canvas
        with_bars = self._is_stage and (exposed or self.snapshot.struct.fresh)
        shown = self.snapshot.draw(layers)
        self._spare_controls(self._canvas)
        self._canvas.show(*((0, 0, *self._size) if with_bars else shown))

    def close(self) -> None:
        if self._canvas:
            self._canvas.close()

    def _fits(self) -> bool:
        return all(self._size) and client_size(self.window) == self._size

    def _spare_controls(self, canvas: Canvas) -> None:
        controls = {
            control: windows.area_within(control, self.window)
            for control in list(guests.opaque)
            if lib.IsChild(self.window, control) and lib.IsWindowVisible(control)
        }
        if controls != self._controls:
            canvas.leave_out(list(controls.values()))
            # One that has come or moved since our last look may have been drawn over.
            for control, _ in controls.items() - self._controls.items():
                windows.repaint(control)
            self._controls = controls
