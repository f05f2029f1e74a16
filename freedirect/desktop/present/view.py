"""This module holds a View for each output window: a window that shows a part of the primary.

"The lock" is the display lock. The viewport is the part of the window that the image fills.
"""

from __future__ import annotations

from _core import ffi, lib

from freedirect.desktop.present.overlay_image import OverlayImage, to_struct_array
from freedirect.desktop.present.window_surface import WindowSurface
from freedirect.desktop.sdl import SdlError
from freedirect.desktop.window import child_windows, windows
from freedirect.desktop.window.windows import Rect, client_size, rect_size, rect_to_tuple
from freedirect.settings import settings
from freedirect.state.pixels import FILTER

TYPE_CHECKING = False
if TYPE_CHECKING:
    from _core import CData

# The frame's size, its bytes per pixel, the window's size, the viewport, and the scaling filter.
Layout = tuple[tuple[int, int], int, tuple[int, int], Rect, int | None]


def layout_of(output: CData) -> Layout:
    """Return an output window's layout. Only the scaled game window has a filter."""
    size = rect_size(rect_to_tuple(output.rect))
    bytes_per_pixel = lib.primary.image.plane.bytes_per_pixel
    if output.window != lib.game_window.handle:
        return size, bytes_per_pixel, size, (0, 0, *size), None
    window_size = client_size(output.window)
    return (
        size,
        bytes_per_pixel,
        window_size,
        rect_to_tuple(lib.fit_viewport(*window_size)),
        getattr(FILTER, settings.filter.upper()),
    )


class Snapshot:
    """A copy of an output window's pixels, and the memory in which they are converted."""

    def __init__(self, size: tuple[int, int], bytes_per_pixel: int, viewport: Rect) -> None:
        self.struct = ffi.new("Snapshot *", {"viewport": viewport, "is_undrawn": True})
        self._memory: list[CData] = []
        self._size, self._is_scaled = size, rect_size(viewport) != size
        self._render_scale = 0
        self.struct.raw.plane = self._allocate_plane(size, bytes_per_pixel)
        if self._is_scaled:
            self.struct.converted = self._allocate_plane(size, 4)

    def _allocate_plane(
        self, size: tuple[int, int], bytes_per_pixel: int
    ) -> tuple[CData, int, int, int, int]:
        self._memory.append(ffi.new("BYTE[]", size[0] * size[1] * bytes_per_pixel))
        return self._memory[-1], size[0] * bytes_per_pixel, *size, bytes_per_pixel

    def set_render_scale(self, render_scale: int) -> None:
        """Allocate the high-resolution planes, or free them if `render_scale` is 0.

        If memory is short, the game's own resolution is shown.
        """
        if render_scale == self._render_scale:
            return
        self._render_scale = render_scale
        snapshot = self.struct
        snapshot.is_undrawn = True
        snapshot.high_res.pixels = ffi.NULL
        if not self._is_scaled:
            snapshot.converted.pixels = ffi.NULL
        del self._memory[1 + self._is_scaled :]  # keep `raw`, and `converted` if scaled
        if not render_scale:
            return
        try:
            high_res = self._allocate_plane(
                (self._size[0] * render_scale, self._size[1] * render_scale), 4
            )
            snapshot.stale_mask = self._allocate_plane(self._size, 1)
            if not self._is_scaled:
                snapshot.converted = self._allocate_plane(self._size, 4)
        except MemoryError:
            return
        snapshot.high_res = high_res

    def take(self, output: CData, has_overlays: bool) -> bool:
        return bool(lib.take_snapshot(self.struct, output, has_overlays))

    def draw(self, overlays: CData) -> Rect:
        """Draw the changes, and return the part of the window surface that must be presented."""
        present_rect = ffi.new("RECT *")
        lib.draw_snapshot(self.struct, overlays, len(overlays), present_rect)
        return rect_to_tuple(present_rect)


class StillFrame(Snapshot):
    """A whole, unscaled snapshot that belongs to no window, for screenshots and recordings."""

    def __init__(
        self, size: tuple[int, int], bytes_per_pixel: int, *, has_editors: bool = False
    ) -> None:
        super().__init__(size, bytes_per_pixel, (0, 0, *size))
        self.struct.has_editors = has_editors
        self.struct.target = self._allocate_plane(size, 4)

    def render(self, rect: Rect, overlays: list[OverlayImage]) -> memoryview:
        """Return `rect` of the screen as BGRX, valid until the next call. Hold the lock."""
        self.take(
            ffi.new("OutputWindow *", {"rect": rect, "dirty": (0, 0, *self._size)}), bool(overlays)
        )
        return self.convert(overlays)

    def copy(self, other: Snapshot) -> None:
        """Copy the pixels and colours of a snapshot of the same size. Hold the lock."""
        dest, source = self.struct, other.struct
        ffi.memmove(self._memory[0], source.raw.plane.pixels, len(self._memory[0]))
        dest.rect, dest.colours, dest.raw.format = source.rect, source.colours, source.raw.format
        dest.raw.format.palette = dest.colours.palette
        dest.changed = (0, 0, *self._size)

    def convert(self, overlays: list[OverlayImage]) -> memoryview:
        self.draw(to_struct_array(overlays))
        return ffi.buffer(self._memory[-1])


class View:
    """An output window's snapshot, and the window surface on which it is presented."""

    def __init__(self, window: int, layout: Layout, *, has_editors: bool) -> None:
        self.window = window
        self.layout = layout
        size, bytes_per_pixel, self._size, viewport, scaling_filter = layout
        self._is_game_window = scaling_filter is not None
        self._surface: WindowSurface | None = None
        self._controls: dict[int, Rect] = {}
        self.snapshot = Snapshot(size, bytes_per_pixel, viewport)
        self.snapshot.struct.filter = scaling_filter or 0
        self.snapshot.struct.has_editors = has_editors

    @property
    def is_ready(self) -> bool:
        return self._surface is not None

    def prepare(self) -> None:
        """Create the window surface, unless the window is minimized or is being resized."""
        if self._surface or not self._has_expected_size():
            return
        try:
            surface = WindowSurface(self.window)
        except SdlError:
            if self._has_expected_size():
                raise
            return
        if surface.size == self._size and self._has_expected_size():
            self._surface = surface
            self.snapshot.struct.target = surface.plane
        else:
            surface.close()

    def take_snapshot(self, output: CData, has_overlays: bool) -> bool:
        """Take a snapshot, and return whether there is anything new to show. Hold the lock."""
        self.snapshot.set_render_scale(lib.high_res_scale_of(output))
        return self.snapshot.take(output, has_overlays)

    def show(self, overlays: CData, needs_repaint: bool) -> None:
        """Present the snapshot. Include the letterbox bars only at first and in a repaint."""
        assert self._surface
        with_bars = self._is_game_window and (needs_repaint or self.snapshot.struct.is_undrawn)
        present_rect = self.snapshot.draw(overlays)
        self._clip_out_controls(self._surface)
        self._surface.show(*((0, 0, *self._size) if with_bars else present_rect))

    def close(self) -> None:
        if self._surface:
            self._surface.close()

    def _has_expected_size(self) -> bool:
        return all(self._size) and client_size(self.window) == self._size

    def _clip_out_controls(self, surface: WindowSurface) -> None:
        controls = {
            control: windows.window_rect_relative_to(control, self.window)
            for control in list(child_windows.opaque_children)
            if lib.IsChild(self.window, control) and lib.IsWindowVisible(control)
        }
        if controls != self._controls:
            surface.clip_out(list(controls.values()))
            # We may have drawn over a control that appeared or moved since the last frame.
            for control, _ in controls.items() - self._controls.items():
                windows.repaint(control)
            self._controls = controls
