"""The presenter is the thread that shows the game's screen. It sleeps while nothing changes."""

from __future__ import annotations

import _thread
import time

from _core import ffi, lib

from freedirect.api.desktop import PANES, REFRESH
from freedirect.api.pixels import ROP
from freedirect.api.win32 import WIN32
from freedirect.desktop.canvas import start_sdl
from freedirect.desktop.depth_check import DepthCheck
from freedirect.desktop.layer import Layer, to_struct_array
from freedirect.desktop.lock import Locked, Unlocked
from freedirect.desktop.view import Still, View, layout_of
from freedirect.desktop.windows import Area, corners, lies_in, size_of
from freedirect.diagnostics import log
from freedirect.settings import settings

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from _core import CData

    from freedirect.desktop.gauge import Hud
    from freedirect.desktop.overlay_windows import OverlayWindows

    Receiver = Callable[[bytes, int, int], None]

# The presenter polls while the screen may change, or become presentable, without a signal.
_POLL_INTERVAL_MS = 50
# A repaint is requested without the lock, so its signal can be missed.
_MAX_SLEEP_MS = 1000
# These times are in real seconds, whatever the game's speed.
_FLUSH_TIMEOUT = 2
_MESSAGE_SECONDS = 2
_HOTKEY_TIMEOUT = 1  # from the first key of a hotkey to its last
_PERIOD = 1 / REFRESH.RATE

_screen = lib.screen


class Presenter:
    """The presenter's state. The game's threads call the public methods with the lock held."""

    def __init__(self) -> None:
        self._thread = 0
        self._hud_message = "", 0.0
        self._hud: Hud | None = None
        self._hud_rect: Area | None = None
        self._receivers: list[Receiver] = []
        self._remembered: tuple[float, Still, list[Layer], tuple[int, int]] | None = None
        self._overlay_windows: OverlayWindows | None = None
        self._views: dict[int, View] = {}
        self.layers: list[Layer] = []
        self.find_windows: Callable[[], None] | None = None  # used if the game names no window
        self._msg = ffi.new("MSG *")
        self.is_wanted = True  # False during a replay
        self.presents = 0
        self._next_present_at = 0.0
        self._depth_check = DepthCheck(self.tell)
        # Each is called, with the lock held, with the views that are about to be shown.
        self.watchers: list[Callable[[list[View]], None]] = []
        # Each is called with a frame's plane before scaling, and may change its pixels.
        self.retouchers: list[Callable[[CData], None]] = []

    def start(self) -> None:
        if self.is_wanted and not self._thread:
            self._thread = _thread.start_new_thread(self._run, ())

    def is_calling(self) -> bool:
        return _thread.get_ident() == self._thread

    def tell(self, message: str, seconds: float = _MESSAGE_SECONDS) -> None:
        """Show a short message in the HUD. Any thread may call this, without the lock."""
        self._hud_message = message, time.perf_counter() + seconds
        lib.screen_expose()

    def capture(self, receiver: Receiver) -> None:
        """Pass a frame's pixels, width and height to `receiver`, unscaled and without the HUD.

        The frame is the one that `remember_picture` has just kept, or else the next one.
        """
        remembered, self._remembered = self._remembered, None
        if remembered and time.perf_counter() < remembered[0]:
            _, still, overlays, size = remembered
            receiver(bytes(still.convert(overlays)), *size)
            return
        self._receivers.append(receiver)
        lib.screen_refresh()

    def remember_picture(self) -> None:
        """Keep what the player sees now, for a `capture` that follows at once."""
        view = next(iter(self._views.values()), None)
        if view and not view.snapshot.struct.is_fresh and not self.retouchers:
            size, bytes_per_pixel, *_ = view.layout
            still = Still(size, bytes_per_pixel)
            still.copy(view.snapshot)
            overlays = [overlay.twin() for overlay in self._screen_overlays()]
            self._remembered = time.perf_counter() + _HOTKEY_TIMEOUT, still, overlays, size

    def set_picture(self, image: CData, bounds: CData, gdi_format: int) -> None:
        lib.drop_movie()
        _screen.picture = image
        _screen.reach = bounds
        _screen.gdi_format = gdi_format
        lib.screen_refresh()

    def clear_picture(self) -> None:
        _screen.picture.plane.pixels = ffi.NULL
        _screen.watched = _screen.locked = False
        lib.drop_movie()
        lib.close_easels()
        lib.free_detail()
        _screen.homeless = (0, 0, 0, 0)

    def expect_detail(self) -> None:
        """Allow high-resolution frames. A renderer calls this if it can draw them."""
        _screen.detail.wanted = settings.resolution == "window" and not self.retouchers

    def set_tone(self, gamma: bytes | None) -> None:
        _screen.colours.has_gamma = bool(gamma)
        if gamma:
            ffi.memmove(_screen.colours.gamma, gamma, len(gamma))
        lib.screen_refresh()

    def set_layers(self, overlays: list[Layer]) -> None:
        """Set the overlays, in order from back to front."""
        self.layers = overlays
        for overlay in overlays:
            lib.screen_touch(ffi.addressof(overlay.struct.area))
        lib.screen_refresh()

    def set_windows(self, windows: list[int]) -> None:
        """Set the output windows. A window that already was one keeps its rectangles."""
        previous = {output.window: ffi.new("Pane *", output) for output in _output_windows()}
        windows = windows[-PANES.AT_ONCE :]
        for index, window in enumerate(windows):
            _screen.panes[index] = previous.get(window, ffi.new("Pane *", {"window": window}))[0]
        _screen.pane_count = len(windows)
        lib.screen_follow_windows()
        if lib.world.window:
            lib.screen_touch(ffi.addressof(_screen.panes[0].area))
        elif windows:
            lib.screen_touch(ffi.addressof(_screen.homeless))
            _screen.homeless = (0, 0, 0, 0)
        lib.screen_refresh()

    def flush(self) -> None:
        """Wait until the presenter has copied the primary. Call this before freeing it."""
        deadline = time.perf_counter() + _FLUSH_TIMEOUT
        while self._thread and _screen.pending and time.perf_counter() < deadline:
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
                timeout = _POLL_INTERVAL_MS
                time.sleep(_POLL_INTERVAL_MS / 1000)

    def _present(self, timeout: int) -> int:
        """Show one frame, and return how many milliseconds to wait for the next to be signalled."""
        with Locked():
            self._wait_for_work(timeout)
            has_pending_dirty = _screen.homeless.right > _screen.homeless.left
            if has_pending_dirty and self.find_windows:
                self.find_windows()
            hud_overlays = self._render_hud()
            self._update_views()
            if not all(view.ready for view in self._views.values()):
                with Unlocked():
                    for view in self._views.values():
                        view.prepare()
                self._update_views()
            overlays = [*self._screen_overlays(), *hud_overlays]
            needs_repaint, lib.world.exposed = lib.world.exposed, False
            if any([overlay.copy_pixels() for overlay in overlays]) or needs_repaint:  # noqa: C419  (copy them all)
                lib.screen_refresh()
            _screen.pending = _screen.flipped = False
            self._deliver_captures()
            ready = {window: view for window, view in self._views.items() if view.ready}
            changed = [
                ready[output.window]
                for output in _output_windows()
                if output.window in ready
                and ready[output.window].take(ffi.addressof(output), bool(overlays))
            ]
            self.presents += bool(changed)
            for callback in self.watchers:
                callback(changed)
            desktop_overlays = [overlay for overlay in self.layers if _is_on_desktop(overlay)]
            must_poll = (
                has_pending_dirty
                or _screen.watched
                or hud_overlays
                or desktop_overlays
                or len(ready) < len(self._views)
            )
        self._show_on_desktop(desktop_overlays)
        for view in changed:
            view.show(to_struct_array(overlays), needs_repaint)
            self._depth_check.check(view.snapshot.struct.shadow.plane)
        if changed or desktop_overlays:
            lib.GdiFlush()
            # Wine sends what was drawn to the X server when a thread finds that it has no messages.
            lib.PeekMessageW(self._msg, 0, 0, 0, WIN32.PM_REMOVE)
        if must_poll:
            return 0 if changed else _POLL_INTERVAL_MS
        return _MAX_SLEEP_MS

    def _wait_for_work(self, timeout: int) -> None:
        """Wait for something to show: at most one frame per refresh, but a flip at once."""
        while (
            not _screen.flipped and (remaining := self._next_present_at - time.perf_counter()) > 0
        ):
            signal = ffi.addressof(_screen, "flip_signal")
            lib.await_signal(signal, lib.display_lock, int(1000 * remaining) + 1)
        if timeout and not _screen.pending:
            lib.await_signal(ffi.addressof(_screen, "wake"), lib.display_lock, timeout)
        lib.await_whole_frame()
        # After a flip, skip one refresh: the timer matters only if the game stops flipping.
        refreshes = 2 if _screen.flipped else 1
        self._next_present_at = (time.perf_counter() // _PERIOD + refreshes) * _PERIOD

    def _screen_overlays(self) -> list[Layer]:
        """Return the movie, if there is one, and the overlays."""
        image, rect = _screen.movie.image, corners(_screen.movie.area)
        if not all(size_of(rect)):
            return self.layers
        effects = ffi.new("Effects *", {"rop": ROP.COPY})[0]
        size = image.plane.pitch * image.plane.height
        return [Layer(image, size, rect, rect, effects, None), *self.layers]

    def _show_on_desktop(self, overlays: list[Layer]) -> None:
        if overlays and not self._overlay_windows:
            from freedirect.desktop.overlay_windows import OverlayWindows

            self._overlay_windows = OverlayWindows()
        if self._overlay_windows:
            self._overlay_windows.show(overlays)

    def _render_hud(self) -> list[Layer]:
        message, expires_at = self._hud_message
        message = message if time.perf_counter() < expires_at else ""
        overlay = None
        if _screen.pane_count and (message or settings.show_overlay):
            output = corners(_screen.panes[0].area)
            with Unlocked():
                from freedirect.desktop.gauge import Hud

                self._hud = self._hud or Hud()
                overlay = self._hud.render(output, settings.show_overlay, message)
        previous, self._hud_rect = self._hud_rect, corners(overlay.struct.area) if overlay else None
        if previous != self._hud_rect:
            for rect in filter(None, (previous, self._hud_rect)):
                lib.screen_touch(ffi.new("RECT *", rect))
        return [overlay] if overlay else []

    def _deliver_captures(self) -> None:
        if not self._receivers:
            return
        receivers, self._receivers = self._receivers, []
        if not self._views:
            self.tell("There is no picture to save")
            return
        rect = next(
            corners(output.area) for output in _output_windows() if output.window in self._views
        )
        still = Still(size_of(rect), _screen.picture.plane.depth, is_edited=bool(self.retouchers))
        overlays = [overlay.twin() for overlay in self._screen_overlays()]
        pixels = bytes(still.picture(rect, overlays))
        for receiver in receivers:
            receiver(pixels, *size_of(rect))

    def _update_views(self) -> None:
        """Create and close views, so that each output window has one of its current size."""
        lib.screen_follow_windows()
        layouts = {
            output.window: layout_of(output)
            for output in _output_windows()
            if _screen.picture.plane.pixels
            and output.area.left < output.area.right
            and not lib.IsIconic(output.window)
        }
        for window, view in list(self._views.items()):
            if layouts.get(window) != view.layout:
                self._views.pop(window).close()
        for window, layout in layouts.items():
            if window not in self._views:
                self._views[window] = View(window, layout, is_edited=bool(self.retouchers))


def _output_windows() -> CData:
    return _screen.panes[0 : _screen.pane_count]


def _is_on_desktop(overlay: Layer) -> bool:
    """Return whether an overlay shows on the real desktop, beyond the game's windows."""
    if lib.world.window or overlay.struct.effects.target_key.mask:
        return False
    rect = corners(overlay.struct.area)
    return not any(lies_in(rect, corners(output.area)) for output in _output_windows())


def frame_converted(plane: int) -> None:
    for editor in presenter.retouchers:
        editor(ffi.cast("Plane *", plane))


presenter = Presenter()
