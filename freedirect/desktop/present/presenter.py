"""The presenter is the thread that shows the game's screen. It sleeps while nothing changes.

An output window is one that shows a part of the primary surface. Each has a View, which holds the
presenter's copy of its pixels. "The lock" is the display lock.
"""

from __future__ import annotations

import _thread
import time

from _core import ffi, lib

from freedirect.api.win32 import WIN32
from freedirect.desktop.lock import Locked, Unlocked
from freedirect.desktop.present.depth_check import DepthCheck
from freedirect.desktop.present.overlay_image import OverlayImage, to_struct_array
from freedirect.desktop.present.view import StillFrame, View, layout_of
from freedirect.desktop.present.window_surface import start_sdl
from freedirect.desktop.window.windows import Rect, rect_is_within, rect_size, rect_to_tuple
from freedirect.diagnostics import log
from freedirect.settings import settings
from freedirect.state.desktop import OUTPUT_WINDOWS, POLL, REFRESH
from freedirect.state.pixels import ROP

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from _core import CData

    from freedirect.desktop.present.hud import Hud
    from freedirect.desktop.present.overlay_windows import OverlayWindows

    Receiver = Callable[[bytes, int, int], None]

# A repaint is requested without the lock, so the wake-up can be missed.
_MAX_SLEEP_MS = 1000
# These times are in real seconds, whatever the game's speed.
_FLUSH_TIMEOUT = 2
_MESSAGE_SECONDS = 2
_HOTKEY_TIMEOUT = 1  # from the first key of a hotkey to its last
_PERIOD = 1 / REFRESH.RATE


class Presenter:
    """The presenter's state. The game's threads call the public methods with the lock held."""

    def __init__(self) -> None:
        self._thread = 0
        self._hud_message = "", 0.0
        self._hud: Hud | None = None
        self._hud_rect: Rect | None = None
        self._receivers: list[Receiver] = []
        self._remembered: tuple[float, StillFrame, list[OverlayImage], tuple[int, int]] | None = (
            None
        )
        self._overlay_windows: OverlayWindows | None = None
        self._views: dict[int, View] = {}
        self._overlays: list[OverlayImage] = []
        self.find_windows: Callable[[], None] | None = None  # finds output windows if none is set
        self._msg = ffi.new("MSG *")
        self.is_enabled = True  # False during a replay
        self.present_count = 0
        self._next_present_at = 0.0
        self._depth_check = DepthCheck(self.show_message)
        # Each is called, with the lock held, with the views that are about to be shown.
        self.present_callbacks: list[Callable[[list[View]], None]] = []
        # Each is called with a frame's pixels, as a Plane, before scaling, and may change them.
        self.frame_editors: list[Callable[[CData], None]] = []

    def start(self) -> None:
        if self.is_enabled and not self._thread:
            self._thread = _thread.start_new_thread(self._run, ())

    def is_current_thread(self) -> bool:
        return _thread.get_ident() == self._thread

    def show_message(self, message: str, seconds: float = _MESSAGE_SECONDS) -> None:
        """Show a short message in the HUD. Any thread may call this, without the lock."""
        self._hud_message = message, time.perf_counter() + seconds
        lib.request_repaint()

    def capture(self, receiver: Receiver) -> None:
        """Pass a frame's pixels, width and height to `receiver`, unscaled and without the HUD.

        The frame is the one that `remember_frame` has just kept, or else the next one.
        """
        remembered, self._remembered = self._remembered, None
        if remembered and time.perf_counter() < remembered[0]:
            _, still, overlays, size = remembered
            receiver(bytes(still.convert(overlays)), *size)
            return
        self._receivers.append(receiver)
        lib.mark_all_dirty()

    def remember_frame(self) -> None:
        """Keep what the player sees now, for a `capture` that follows at once."""
        view = next(iter(self._views.values()), None)
        if view and not view.snapshot.struct.is_undrawn and not self.frame_editors:
            size, bytes_per_pixel, *_ = view.layout
            still = StillFrame(size, bytes_per_pixel)
            still.copy(view.snapshot)
            overlays = [overlay.frozen_copy() for overlay in self._screen_overlays()]
            self._remembered = time.perf_counter() + _HOTKEY_TIMEOUT, still, overlays, size

    @property
    def overlays(self) -> list[OverlayImage]:
        """Return the overlays, in order from back to front."""
        published = lib.screen_overlays
        if published.has_changed:
            items = zip(published.items[0 : published.count], published.byte_counts, strict=False)
            self._overlays = [_copy_overlay(item, byte_count) for item, byte_count in items]
            published.has_changed = False
        return self._overlays

    def enable_high_res(self) -> None:
        """Allow high-resolution frames. A renderer calls this if it can draw them."""
        lib.high_res.is_enabled = settings.resolution == "window" and not self.frame_editors

    def set_gamma(self, gamma: bytes | None) -> None:
        lib.screen_colours.has_gamma = bool(gamma)
        if gamma:
            ffi.memmove(lib.screen_colours.gamma, gamma, len(gamma))
        lib.mark_all_dirty()

    def set_windows(self, windows: list[int]) -> None:
        """Set the output windows. A window that already was one keeps its rectangles."""
        previous = {
            output.window: ffi.new("OutputWindow *", output) for output in _output_windows()
        }
        windows = windows[-OUTPUT_WINDOWS.MAX :]
        for index, window in enumerate(windows):
            lib.output_windows.items[index] = previous.get(
                window, ffi.new("OutputWindow *", {"window": window})
            )[0]
        lib.output_windows.count = len(windows)
        lib.update_output_rects()
        if lib.game_window.handle:
            lib.mark_screen_dirty(ffi.addressof(lib.output_windows.items[0].rect))
        elif windows:
            lib.mark_screen_dirty(ffi.addressof(lib.output_windows.windowless_dirty))
            lib.output_windows.windowless_dirty = (0, 0, 0, 0)
        lib.mark_all_dirty()

    def flush(self) -> None:
        """Wait until the presenter has copied the primary surface, before that is freed."""
        deadline = time.perf_counter() + _FLUSH_TIMEOUT
        while self._thread and lib.presentation.has_work and time.perf_counter() < deadline:
            with Unlocked():
                time.sleep(0.001)

    def _run(self) -> None:
        try:
            start_sdl()
        except Exception as error:
            log.exception("SDL did not start, so nothing can be shown", error)
            return
        timeout = 0
        while True:
            try:
                timeout = self._present(timeout)
            except Exception as error:
                log.exception("A frame could not be shown", error)
                timeout = POLL.INTERVAL
                time.sleep(POLL.INTERVAL / 1000)

    def _present(self, timeout: int) -> int:
        """Show one frame, and return how many milliseconds to wait for the next to be signalled."""
        with Locked():
            self._wait_for_work(timeout)
            has_windowless_dirty = (
                lib.output_windows.windowless_dirty.right > lib.output_windows.windowless_dirty.left
            )
            if has_windowless_dirty and self.find_windows:
                self.find_windows()
            hud_overlays = self._render_hud()
            self._update_views()
            if not all(view.is_ready for view in self._views.values()):
                with Unlocked():
                    for view in self._views.values():
                        view.prepare()
                self._update_views()
            overlays = [*self._screen_overlays(), *hud_overlays]
            needs_repaint, lib.presentation.needs_repaint = lib.presentation.needs_repaint, False
            if any([overlay.copy_pixels() for overlay in overlays]) or needs_repaint:  # noqa: C419  (copy them all)
                lib.mark_all_dirty()
            lib.presentation.has_work = lib.presentation.has_flip = False
            self._deliver_captures()
            ready = {window: view for window, view in self._views.items() if view.is_ready}
            changed = [
                ready[output.window]
                for output in _output_windows()
                if output.window in ready
                and ready[output.window].take_snapshot(ffi.addressof(output), bool(overlays))
            ]
            self.present_count += bool(changed)
            for callback in self.present_callbacks:
                callback(changed)
            desktop_overlays = [overlay for overlay in self.overlays if _is_on_desktop(overlay)]
            must_poll = (
                has_windowless_dirty
                or (lib.primary.needs_polling and bool(changed or overlays))
                or hud_overlays
                or desktop_overlays
                or len(ready) < len(self._views)
            )
        self._show_on_desktop(desktop_overlays)
        for view in changed:
            view.show(to_struct_array(overlays), needs_repaint)
            self._depth_check.check(view.snapshot.struct.raw.plane)
        if changed or desktop_overlays:
            lib.GdiFlush()
            # Wine sends what was drawn to the X server when a thread finds that it has no messages.
            lib.PeekMessageW(self._msg, 0, 0, 0, WIN32.PM_REMOVE)
        if must_poll:
            return 0 if changed else POLL.INTERVAL
        return _MAX_SLEEP_MS

    def _wait_for_work(self, timeout: int) -> None:
        """Wait for something to show: at most one frame per refresh, but a flip at once."""
        while (
            not lib.presentation.has_flip
            and (remaining := self._next_present_at - time.perf_counter()) > 0
        ):
            signal = ffi.addressof(lib.presentation, "flip_signal")
            lib.wait_on_condition(signal, lib.display_lock, int(1000 * remaining) + 1)
        snapshots = [view.snapshot.struct for view in self._views.values() if view.is_ready]
        lib.wait_for_screen_change(timeout, snapshots, len(snapshots))
        lib.wait_for_frame_end()
        # After a flip, wait one refresh longer, so that the next flip comes before this deadline.
        refreshes = 2 if lib.presentation.has_flip else 1
        self._next_present_at = (time.perf_counter() // _PERIOD + refreshes) * _PERIOD

    def _screen_overlays(self) -> list[OverlayImage]:
        """Return the movie, if there is one, and the overlays."""
        image, rect = lib.movie.image, rect_to_tuple(lib.movie.rect)
        if not all(rect_size(rect)):
            return self.overlays
        effects = ffi.new("Effects *", {"rop": ROP.COPY})[0]
        size = image.plane.pitch * image.plane.height
        return [OverlayImage(image, size, rect, rect, effects, None), *self.overlays]

    def _show_on_desktop(self, overlays: list[OverlayImage]) -> None:
        if overlays and not self._overlay_windows:
            from freedirect.desktop.present.overlay_windows import OverlayWindows

            self._overlay_windows = OverlayWindows()
        if self._overlay_windows:
            self._overlay_windows.show(overlays)

    def _render_hud(self) -> list[OverlayImage]:
        message, expires_at = self._hud_message
        message = message if time.perf_counter() < expires_at else ""
        overlay = None
        if lib.output_windows.count and (message or settings.show_overlay):
            output = rect_to_tuple(lib.output_windows.items[0].rect)
            with Unlocked():
                from freedirect.desktop.present.hud import Hud

                self._hud = self._hud or Hud()
                overlay = self._hud.render(output, settings.show_overlay, message)
        previous = self._hud_rect
        self._hud_rect = rect_to_tuple(overlay.struct.rect) if overlay else None
        if previous != self._hud_rect:
            for rect in filter(None, (previous, self._hud_rect)):
                lib.mark_screen_dirty(ffi.new("RECT *", rect))
        return [overlay] if overlay else []

    def _deliver_captures(self) -> None:
        if not self._receivers:
            return
        receivers, self._receivers = self._receivers, []
        if not self._views:
            self.show_message("There is no picture to save")
            return
        rect = next(
            rect_to_tuple(output.rect)
            for output in _output_windows()
            if output.window in self._views
        )
        still = StillFrame(
            rect_size(rect),
            lib.primary.image.plane.bytes_per_pixel,
            has_editors=bool(self.frame_editors),
        )
        overlays = [overlay.frozen_copy() for overlay in self._screen_overlays()]
        pixels = bytes(still.render(rect, overlays))
        for receiver in receivers:
            receiver(pixels, *rect_size(rect))

    def _update_views(self) -> None:
        """Create and close views, so that each output window has one of its current size."""
        lib.update_output_rects()
        layouts = {
            output.window: layout_of(output)
            for output in _output_windows()
            if lib.primary.image.plane.pixels
            and output.rect.left < output.rect.right
            and not lib.IsIconic(output.window)
        }
        for window, view in list(self._views.items()):
            if layouts.get(window) != view.layout:
                self._views.pop(window).close()
        for window, layout in layouts.items():
            if window not in self._views:
                self._views[window] = View(window, layout, has_editors=bool(self.frame_editors))


def _output_windows() -> CData:
    return lib.output_windows.items[0 : lib.output_windows.count]


def _copy_overlay(item: CData, byte_count: int) -> OverlayImage:
    gamma = item.effects.gamma
    table = ffi.buffer(gamma, len(lib.screen_colours.gamma))[:] if gamma else None
    return OverlayImage(item.image, byte_count, item.source_rect, item.rect, item.effects, table)


def _is_on_desktop(overlay: OverlayImage) -> bool:
    """Return whether an overlay shows on the real desktop, beyond the game's windows."""
    if lib.game_window.handle or overlay.struct.effects.dest_key.mask:
        return False
    rect = rect_to_tuple(overlay.struct.rect)
    return not any(rect_is_within(rect, rect_to_tuple(output.rect)) for output in _output_windows())


def run_frame_editors(plane: int) -> None:
    for editor in presenter.frame_editors:
        editor(ffi.cast("Plane *", plane))


presenter = Presenter()
