"""The thread that shows the game's screen. It sleeps while nothing changes."""

from __future__ import annotations

import _thread

from _core import ffi, lib

from freedirect.api.desktop import PANES
from freedirect.api.win32 import WIN32
from freedirect.desktop import clock
from freedirect.desktop.canvas import start_sdl
from freedirect.desktop.lock import Locked, Unlocked
from freedirect.desktop.view import View, layout_of
from freedirect.diagnostics import log

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from _core import CData

    from freedirect.desktop.layer import Layer

# Milliseconds between looks at a picture that may change, or become showable, without notice.
_IDLE_LOOK = 50
# A request to paint comes without the lock, so its wake-up can be missed.
_LONGEST_SLEEP = 1000
_LONGEST_FLUSH = 2 * 10**9

_screen = lib.screen


class Presenter:
    """The game's threads call the public methods, with the lock held."""

    def __init__(self) -> None:
        self._started = False
        self._views: dict[int, View] = {}
        self._layers: list[Layer] = []
        self.find_windows: Callable[[], None] | None = None  # for when the game names none
        self._message = ffi.new("MSG *")

    def start(self) -> None:
        if not self._started:
            self._started = True
            _thread.start_new_thread(self._run, ())

    def set_picture(self, image: CData, reach: CData) -> None:
        _screen.picture = image
        _screen.reach = reach
        lib.screen_refresh()

    def clear_picture(self) -> None:
        _screen.picture.plane.pixels = ffi.NULL
        _screen.watched = False
        _screen.homeless = (0, 0, 0, 0)

    def set_tone(self, tone: bytes | None) -> None:
        _screen.colours.toned = bool(tone)
        if tone:
            ffi.memmove(_screen.colours.tone, tone, len(tone))
        lib.screen_refresh()

    def set_layers(self, layers: list[Layer]) -> None:
        """What lies over the picture, from the back to the front."""
        self._layers = layers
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
        deadline = clock.now() + _LONGEST_FLUSH
        while self._started and _screen.pending and clock.now() < deadline:
            with Unlocked():
                clock.sleep_until(clock.now() + 10**6)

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
                clock.sleep_until(clock.now() + _IDLE_LOOK * 10**6)

    def _present(self, patience: int) -> int:
        """Show one frame, and return how long to wait for word of the next."""
        with Locked():
            if patience and not _screen.pending:
                lib.SleepConditionVariableCS(
                    ffi.addressof(_screen, "wake"), lib.display_lock, patience
                )
            earliest_next = clock.next_blank()
            homeless = _screen.homeless.right > _screen.homeless.left
            if homeless and self.find_windows:
                self.find_windows()
            self._match_views()
            if not all(view.ready for view in self._views.values()):
                with Unlocked():
                    for view in self._views.values():
                        view.prepare()
                self._match_views()
            layers = self._layers
            exposed, lib.world.exposed = lib.world.exposed, False
            if any([layer.take() for layer in layers]) or exposed:  # noqa: C419  (each must be taken)
                lib.screen_refresh()
            _screen.pending = False
            ready = {window: view for window, view in self._views.items() if view.ready}
            changed = [
                ready[pane.window]
                for pane in _panes()
                if pane.window in ready and ready[pane.window].take(pane, bool(layers))
            ]
            uncertain = homeless or _screen.watched or len(ready) < len(self._views)
        for view in changed:
            view.show(ffi.new("Layer[]", [layer.struct[0] for layer in layers]), exposed)
        if changed:
            lib.GdiFlush()
            # Wine sends what was drawn to the X server when a thread finds that it has no messages.
            lib.PeekMessageW(self._message, 0, 0, 0, WIN32.PM_REMOVE)
        clock.sleep_until(earliest_next)
        if uncertain:
            return 0 if changed else _IDLE_LOOK
        return _LONGEST_SLEEP

    def _match_views(self) -> None:
        """Have a view for each pane, at its present size."""
        lib.screen_follow_windows()
        wanted = {
            pane.window: layout_of(pane)
            for pane in _panes()
            if _screen.picture.plane.pixels and pane.area.left < pane.area.right
        }
        for window, view in list(self._views.items()):
            if wanted.get(window) != view.layout:
                self._views.pop(window).close()
        for window, layout in wanted.items():
            if window not in self._views:
                self._views[window] = View(window, layout)


def _panes() -> CData:
    return _screen.panes[0 : _screen.pane_count]


presenter = Presenter()
