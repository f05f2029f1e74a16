"""The thread that shows the game's screen. It sleeps while nothing changes."""

from __future__ import annotations

import _thread
import time

from _core import ffi, lib

from freedirect.api.desktop import PANES, REFRESH
from freedirect.api.pixels import ROP
from freedirect.api.win32 import WIN32
from freedirect.desktop.canvas import start_sdl
from freedirect.desktop.depth_check import DepthCheck
from freedirect.desktop.layer import Layer, structs_of
from freedirect.desktop.lock import Locked, Unlocked
from freedirect.desktop.view import Still, View, layout_of
from freedirect.desktop.windows import Area, corners, lies_in, size_of
from freedirect.diagnostics import log
from freedirect.settings import settings

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from _core import CData

    from freedirect.desktop.gauge import Gauge
    from freedirect.desktop.overlay_windows import OverlayWindows

    Receiver = Callable[[bytes, int, int], None]

# Milliseconds between looks at a picture that may change, or become showable, without notice.
_IDLE_LOOK = 50
# A request to paint comes without the lock, so its wake-up can be missed.
_LONGEST_SLEEP = 1000
# In seconds of real time, whatever the game's speed.
_LONGEST_FLUSH = 2
_NOTE_SHOWS = 2
_LONGEST_CHORD = 1  # from the first key of a hotkey to its last
_PERIOD = 1 / REFRESH.RATE

_screen = lib.screen


class Presenter:
    """The game's threads call the public methods, with the lock held."""

    def __init__(self) -> None:
        self._thread = 0
        self._note = "", 0.0
        self._gauge: Gauge | None = None
        self._gauge_area: Area | None = None
        self._receivers: list[Receiver] = []
        self._remembered: tuple[float, Still, list[Layer], tuple[int, int]] | None = None
        self._overlay_windows: OverlayWindows | None = None
        self._views: dict[int, View] = {}
        self.layers: list[Layer] = []
        self.find_windows: Callable[[], None] | None = None  # for when the game names none
        self._message = ffi.new("MSG *")
        self.is_wanted = True  # a replay shows nothing
        self.presents = 0
        self._earliest_next = 0.0
        self._depth_check = DepthCheck(self.tell)
        # These hear, with the lock held, which views are about to be shown.
        self.watchers: list[Callable[[list[View]], None]] = []
        # These may change each frame's plane, before it is scaled.
        self.retouchers: list[Callable[[CData], None]] = []

    def start(self) -> None:
        if self.is_wanted and not self._thread:
            self._thread = _thread.start_new_thread(self._run, ())

    def is_calling(self) -> bool:
        return _thread.get_ident() == self._thread

    def tell(self, note: str, seconds: float = _NOTE_SHOWS) -> None:
        """Show the player a line for a moment. Any thread may, without the lock."""
        self._note = note, time.perf_counter() + seconds
        lib.screen_expose()

    def capture(self, receiver: Receiver) -> None:
        """It gets a frame's pixels, width and height, unscaled and without the gauge.

        That is the picture that was remembered a moment ago, or else the next.
        """
        remembered, self._remembered = self._remembered, None
        if remembered and time.perf_counter() < remembered[0]:
            _, still, layers, size = remembered
            receiver(bytes(still.converted(layers)), *size)
            return
        self._receivers.append(receiver)
        lib.screen_refresh()

    def remember_picture(self) -> None:
        """Keep what the player sees now, for a `capture` that follows at once."""
        view = next(iter(self._views.values()), None)
        if view and not view.snapshot.struct.fresh and not self.retouchers:
            size, depth, *_ = view.layout
            still = Still(size, depth)
            still.copy(view.snapshot)
            layers = [layer.twin() for layer in self._picture_layers()]
            self._remembered = time.perf_counter() + _LONGEST_CHORD, still, layers, size

    def set_picture(self, image: CData, reach: CData, gdi_format: int) -> None:
        lib.drop_movie()
        _screen.picture = image
        _screen.reach = reach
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
        """For a renderer that can draw finer than the game asks."""
        _screen.detail.wanted = settings.resolution == "window" and not self.retouchers

    def set_tone(self, tone: bytes | None) -> None:
        _screen.colours.toned = bool(tone)
        if tone:
            ffi.memmove(_screen.colours.tone, tone, len(tone))
        lib.screen_refresh()

    def set_layers(self, layers: list[Layer]) -> None:
        """What lies over the picture, from the back to the front."""
        self.layers = layers
        for layer in layers:
            lib.screen_touch(ffi.addressof(layer.struct.area))
        lib.screen_refresh()

    def set_windows(self, windows: list[int]) -> None:
        """Show the picture in these. One that showed it before goes on where it was."""
        before = {pane.window: ffi.new("Pane *", pane) for pane in _panes()}
        windows = windows[-PANES.AT_ONCE :]
        for index, window in enumerate(windows):
            _screen.panes[index] = before.get(window, ffi.new("Pane *", {"window": window}))[0]
        _screen.pane_count = len(windows)
        lib.screen_follow_windows()
        if lib.world.window:
            lib.screen_touch(ffi.addressof(_screen.panes[0].area))
        elif windows:
            lib.screen_touch(ffi.addressof(_screen.homeless))
            _screen.homeless = (0, 0, 0, 0)
        lib.screen_refresh()

    def flush(self) -> None:
        """Wait until what has been drawn is on its way, since the picture is about to go."""
        deadline = time.perf_counter() + _LONGEST_FLUSH
        while self._thread and _screen.pending and time.perf_counter() < deadline:
            with Unlocked():
                time.sleep(0.001)

    def _run(self) -> None:
        try:
            start_sdl()
        except Exception as error:
            log.exception("SDL did not start, so nothing can be shown", error)
            return
        patience = 0
        while True:
            try:
                patience = self._present(patience)
            except Exception as error:
                log.exception("A frame could not be shown", error)
                patience = _IDLE_LOOK
                time.sleep(_IDLE_LOOK / 1000)

    def _present(self, patience: int) -> int:
        """Show one frame, and return how long to wait for word of the next."""
        with Locked():
            self._await_work(patience)
            homeless = _screen.homeless.right > _screen.homeless.left
            if homeless and self.find_windows:
                self.find_windows()
            gauge = self._gauge_layers()
            self._match_views()
            if not all(view.ready for view in self._views.values()):
                with Unlocked():
                    for view in self._views.values():
                        view.prepare()
                self._match_views()
            layers = [*self._picture_layers(), *gauge]
            exposed, lib.world.exposed = lib.world.exposed, False
            if any([layer.take() for layer in layers]) or exposed:  # noqa: C419  (each must be taken)
                lib.screen_refresh()
            _screen.pending = _screen.flipped = False
            self._hand_over()
            ready = {window: view for window, view in self._views.items() if view.ready}
            changed = [
                ready[pane.window]
                for pane in _panes()
                if pane.window in ready
                and ready[pane.window].take(ffi.addressof(pane), bool(layers))
            ]
            self.presents += bool(changed)
            for watcher in self.watchers:
                watcher(changed)
            outside = [layer for layer in self.layers if _is_outside(layer)]
            uncertain = (
                homeless or _screen.watched or gauge or outside or len(ready) < len(self._views)
            )
        self._show_outside(outside)
        for view in changed:
            view.show(structs_of(layers), exposed)
            self._depth_check.look_at(view.snapshot.struct.shadow.plane)
        if changed or outside:
            lib.GdiFlush()
            # Wine sends what was drawn to the X server when a thread finds that it has no messages.
            lib.PeekMessageW(self._message, 0, 0, 0, WIN32.PM_REMOVE)
        if uncertain:
            return 0 if changed else _IDLE_LOOK
        return _LONGEST_SLEEP

    def _await_work(self, patience: int) -> None:
        """Take at most one picture in each refresh. A flip has that rate, so it never waits."""
        while not _screen.flipped and (left := self._earliest_next - time.perf_counter()) > 0:
            signal = ffi.addressof(_screen, "flip_signal")
            lib.await_signal(signal, lib.display_lock, int(1000 * left) + 1)
        if patience and not _screen.pending:
            lib.await_signal(ffi.addressof(_screen, "wake"), lib.display_lock, patience)
        lib.await_whole_frame()
        # After a flip, the next look is for a game that has stopped flipping.
        refreshes = 2 if _screen.flipped else 1
        self._earliest_next = (time.perf_counter() // _PERIOD + refreshes) * _PERIOD

    def _picture_layers(self) -> list[Layer]:
        """Return the movie, if there is one, and the overlays."""
        image, area = _screen.movie.image, corners(_screen.movie.area)
        if not all(size_of(area)):
            return self.layers
        effects = ffi.new("Effects *", {"rop": ROP.COPY})[0]
        size = image.plane.pitch * image.plane.height
        return [Layer(image, size, area, area, effects, None), *self.layers]

    def _show_outside(self, layers: list[Layer]) -> None:
        if layers and not self._overlay_windows:
            from freedirect.desktop.overlay_windows import OverlayWindows

            self._overlay_windows = OverlayWindows()
        if self._overlay_windows:
            self._overlay_windows.show(layers)

    def _gauge_layers(self) -> list[Layer]:
        note, until = self._note
        note = note if time.perf_counter() < until else ""
        layer = None
        if _screen.pane_count and (note or settings.show_overlay):
            pane = corners(_screen.panes[0].area)
            with Unlocked():
                from freedirect.desktop.gauge import Gauge

                self._gauge = self._gauge or Gauge()
                layer = self._gauge.layer(pane, settings.show_overlay, note)
        before, self._gauge_area = self._gauge_area, corners(layer.struct.area) if layer else None
        if before != self._gauge_area:
            for area in filter(None, (before, self._gauge_area)):
                lib.screen_touch(ffi.new("RECT *", area))
        return [layer] if layer else []

    def _hand_over(self) -> None:
        if not self._receivers:
            return
        receivers, self._receivers = self._receivers, []
        if not self._views:
            self.tell("There is no picture to save")
            return
        area = next(corners(pane.area) for pane in _panes() if pane.window in self._views)
        still = Still(size_of(area), _screen.picture.plane.depth, retouched=bool(self.retouchers))
        layers = [layer.twin() for layer in self._picture_layers()]
        pixels = bytes(still.picture(area, layers))
        for receiver in receivers:
            receiver(pixels, *size_of(area))

    def _match_views(self) -> None:
        """Have a view for each pane, at its present size."""
        lib.screen_follow_windows()
        wanted = {
            pane.window: layout_of(pane)
            for pane in _panes()
            if _screen.picture.plane.pixels
            and pane.area.left < pane.area.right
            and not lib.IsIconic(pane.window)
        }
        for window, view in list(self._views.items()):
            if wanted.get(window) != view.layout:
                self._views.pop(window).close()
        for window, layout in wanted.items():
            if window not in self._views:
                self._views[window] = View(window, layout, retouched=bool(self.retouchers))


def _panes() -> CData:
    return _screen.panes[0 : _screen.pane_count]


def _is_outside(layer: Layer) -> bool:
    """Return whether an overlay shows on the real desktop, beyond the game's windows."""
    if lib.world.window or layer.struct.effects.target_key.mask:
        return False
    area = corners(layer.struct.area)
    return not any(lies_in(area, corners(pane.area)) for pane in _panes())


def frame_converted(plane: int) -> None:
    for retoucher in presenter.retouchers:
        retoucher(ffi.cast("Plane *", plane))


presenter = Presenter()
