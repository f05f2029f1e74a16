"""The stage: the game's window while we scale it, over a whole monitor or in a frame of ours.

A game that asks for a window gets one as it is, until the player wants something else.
"""

from __future__ import annotations

from _core import lib

from freedirect.api.desktop import ROLE, SCALING, STAGE
from freedirect.api.win32 import GWL, HWND, SWP, WIN32, WM, WS
from freedirect.desktop import guests, threads, windows
from freedirect.desktop.lock import Locked, Unlocked
from freedirect.desktop.monitors import Monitor, Place
from freedirect.desktop.presenter import presenter
from freedirect.desktop.windows import Area, corners
from freedirect.settings import settings

# Without the last two, the desktop cannot minimize or close it.
_BORDERLESS = WS.SYSMENU | WS.MINIMIZEBOX

_world = lib.world
_mouse = lib.mouse


class Stage:
    def __init__(self, window: int, exclusive: bool) -> None:
        self.window, self.exclusive = window, exclusive
        self.fullscreen: bool | None = None
        self._mode: tuple[int, int, int] | None = None
        self._sized = False
        self._guessed_size: tuple[int, int] | None = None  # from before the game set its mode
        self._placed = True
        self._place = Place()
        self._was_topmost = bool(lib.GetWindowLongW(window, GWL.EXSTYLE) & WIN32.WS_EX_TOPMOST)
        _world.exclusive = exclusive
        _world.tracking = False
        _world.frame = lib.GetWindowLongW(window, GWL.STYLE) & STAGE.FRAME
        _world.window_area = windows.area_of(window)
        _world.shown = lib.real_inside(window)
        _world.viewport = (0, 0, *windows.client_size(window))
        _world.scaling = getattr(SCALING, settings.scaling.upper())
        _world.always_active = settings.run_in_background
        _mouse.confines = settings.confine_pointer
        _mouse.wish = (0, 0, 0, 0)
        if exclusive:
            # Or Windows covers a game that draws for a while without reading messages with a still.
            lib.DisableProcessWindowsGhosting()
        guests.subclass(window, ROLE.PICTURE)
        _world.window = window

    def arrange(self, fullscreen: bool) -> None:
        """Follow the player's choice and the game's mode. The game may call us meanwhile."""
        mode = (_world.width, _world.height, _world.bits) if self.exclusive else None
        first, switched = self.fullscreen is None, fullscreen != self.fullscreen
        changed_mode, self.fullscreen, self._mode = mode != self._mode, fullscreen, mode
        if mode and changed_mode:
            # A game claims the screen before it says what size that is.
            switched |= not fullscreen and not self._sized
            self._sized = bool(_world.replaced)
            _world.window_area = _world.shown = (0, 0, *mode[:2])
            _mouse.last_seen = mode[0] // 2, mode[1] // 2
            lib.damage(self.window, _world.shown, True)
        if not switched and not changed_mode:
            return
        with Unlocked():
            if switched:
                self._reframe(fullscreen, first)
            if first:
                guests.adopt_children(self.window)
                guests.watch_top_windows()
            if mode and changed_mode:
                lib.ShowWindow(self.window, WIN32.SW_SHOWNA)
                # A game that gives the mode back may do so because the player has left it.
                if first or _world.replaced:
                    lib.SetForegroundWindow(self.window)
                bits = mode[2] or windows.desktop_bits()
                windows.send(self.window, WM.DISPLAYCHANGE, bits, mode[0] | mode[1] << 16)
            _mouse.active = lib.GetForegroundWindow() == self.window
            self.refit(tell_game=changed_mode)

    def refit(self, *, tell_game: bool) -> None:
        """The window's real size may be the same as before, when the game's has changed."""
        if _world.window != self.window:  # the game has left it, in answer to a message
            return
        if not lib.IsIconic(self.window):
            _world.viewport = lib.viewport_in(*windows.client_size(self.window))
        guests.follow_stage()
        lib.follow_pointer_release()
        lib.screen_expose()
        for message in (WM.MOVE, WM.SIZE) if tell_game else ():
            if _world.window == self.window:
                windows.send(self.window, message)  # our procedure fills them in

    def note_place(self) -> None:
        if not self._placed:  # not now: Wine ignores a move while it restores a window
            threads.cue(self.window)
        elif _world.framed and not _world.restyling and not lib.IsZoomed(self.window):
            area = windows.area_of(self.window)
            if windows.size_of(area) != self._guessed_size:
                self._place.remember(area)

    def settle(self) -> None:
        """A window that was minimized when it became the stage takes its place afterwards."""
        if not self._placed and not lib.IsIconic(self.window):
            with Unlocked():
                self._reframe(bool(self.fullscreen), False)

    def leave(self) -> None:
        """The window gets its own frame back, and goes where the game believes it to be."""
        self._place.save()
        _world.window, _mouse.freed = 0, False
        lib.follow_pointer_release()
        with Unlocked():
            guests.release_all()
            if windows.exists(self.window):
                level = HWND.TOPMOST if self._was_topmost and not self.exclusive else HWND.NOTOPMOST
                self._move(_world.frame, level, corners(_world.window_area))

    def _reframe(self, fullscreen: bool, first: bool) -> None:
        chosen = Monitor.chosen()
        monitor = chosen or Monitor.under(self.window)
        _world.monitor = area = monitor.area
        if not fullscreen:
            area = self._place.recall(chosen if first else None) or self._first_place(monitor)
            if self.exclusive and not self._sized:
                self._guessed_size = windows.size_of(area)
        _world.framed = not fullscreen
        self._placed = not lib.IsIconic(self.window)
        _mouse.freed = self.exclusive and not fullscreen
        self._move(_BORDERLESS if fullscreen else WS.OVERLAPPEDWINDOW, HWND.NOTOPMOST, area)

    def _first_place(self, monitor: Monitor) -> Area:
        """A screen is as many whole times its size as fit. A window keeps its size to the eye."""
        shape = lib.picture_shape()
        frame = windows.frame_for(self.window, WS.OVERLAPPEDWINDOW)
        largest = monitor.largest_zoom((shape.x, shape.y), frame)
        zoom = min(largest, max(int(largest), 1) if self.exclusive else windows.desktop_zoom())
        size = round(shape.x * zoom), round(shape.y * zoom)
        return windows.framed(
            windows.centred(size, windows.framed(monitor.work_area, frame, -1)), frame
        )

    def _move(self, frame: int, level: int, area: Area) -> None:
        _world.restyling = True
        style = lib.GetWindowLongW(self.window, GWL.STYLE)
        lib.SetWindowLongW(self.window, GWL.STYLE, style & ~STAGE.FRAME | frame)
        flags = SWP.FRAMECHANGED | SWP.NOACTIVATE | SWP.NOCOPYBITS
        lib.SetWindowPos(self.window, level, *area[:2], *windows.size_of(area), flags)
        _world.restyling = False
        windows.repaint(self.window)


class Director:
    """Decides which window is the stage. Callers hold the lock."""

    def __init__(self) -> None:
        self.stage: Stage | None = None
        self._fullscreen = {"fullscreen": True, "windowed": False}.get(settings.window)
        self._windows: list[int] = []
        self._exclusive = False
        self._cued = 0
        self._always_scales = False

    def show_in(self, named: list[int], *, exclusive: bool, in_use: bool) -> None:
        """While DirectDraw is in use, a stage stays between one primary surface and the next."""
        if not named and in_use and self.stage and not self.stage.exclusive:
            named = [self.stage.window]
        self._windows, self._exclusive = named, exclusive
        self._direct()

    def require_scaling(self) -> None:
        """Make the game's window a stage from now on, even if it stays at its own size."""
        if not self._always_scales:
            self._always_scales = True
            self._direct()

    def take_cue(self) -> None:
        self._cued = 0
        self._direct()
        if self.stage:
            self.stage.settle()

    def switch_fullscreen(self) -> None:
        self._fullscreen = not (self.stage and self.stage.fullscreen)
        own_frame = self.stage and not self.stage.exclusive and _world.frame & WS.THICKFRAME
        if own_frame and not self._fullscreen and settings.window == "auto":
            self._fullscreen = None
        self._direct()

    def _direct(self) -> None:
        for window in self._windows:
            threads.watch_window(window)
        may_send = self._may_send_messages()
        if may_send:
            guests.show_picture_in(self._windows)
            self._choose_stage()
        staged = self.stage.window if self.stage else 0
        others = [one for one in self._windows if windows.root_of(one) != staged]
        presenter.set_windows([staged, *others] if staged else others)
        if may_send:
            guests.find_controls(others)
            if self.stage:
                self.stage.arrange(
                    self._exclusive if self._fullscreen is None else self._fullscreen
                )

    def _may_send_messages(self) -> bool:
        """In a window DirectDraw sends none, so that window's thread may be waiting for this."""
        if not self._exclusive and not (self.stage and self.stage.exclusive):
            known = [self.stage.window, *self._windows] if self.stage else self._windows
            window = next(filter(windows.exists, known), 0)
            if threads.is_anothers(window):
                if window != self._cued:
                    self._cued = window
                    threads.cue(window)
                return False
        return not presenter.is_calling()

    def _choose_stage(self) -> None:
        stage, wanted = self.stage, self._wanted()
        if stage and (stage.window, _world.window, stage.exclusive) != (
            wanted,
            wanted,
            self._exclusive,
        ):
            self.stage = None
            stage.leave()
            wanted = self._wanted()
        if wanted and not self.stage:
            self.stage = Stage(wanted, self._exclusive)

    def _wanted(self) -> int:
        roots = [windows.root_of(window) for window in self._windows if windows.exists(window)]
        if self._exclusive:
            return roots[0] if roots else 0
        if self._fullscreen is None and windows.desktop_zoom() == 1 and not self._always_scales:
            return 0
        if self.stage and self.stage.window in roots:
            return self.stage.window
        return next((root for root in roots if all(windows.client_size(root))), 0)


director = Director()


def stage_cued() -> None:
    with Locked():
        director.take_cue()


def stage_moved() -> None:
    if stage := director.stage:
        threads.watch_window(stage.window)
        stage.note_place()
        guests.follow_stage()


def stage_reshaped() -> None:
    """A game in a window has moved or resized it, as far as it can tell."""
    if stage := director.stage:
        with Locked():
            lib.screen_follow_windows()
        stage.refit(tell_game=True)
        windows.repaint(stage.window)
