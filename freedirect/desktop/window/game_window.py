"""This module manages the game window, which shows the game's image, scaled.

It covers a whole monitor, or has a resizable frame (a border and title bar). A windowed game keeps
its window unscaled, until the player asks for something else. An output window is one that shows a
part of the primary surface. Virtual sizes are those that the game sees, and `exclusive` means
DirectDraw's exclusive mode.
"""

from __future__ import annotations

from _core import lib

from freedirect.api.win32 import GWL, HWND, SWP, WIN32, WM, WS
from freedirect.desktop.lock import Locked, Unlocked
from freedirect.desktop.present.presenter import presenter
from freedirect.desktop.window import child_windows, thread_hooks, windows
from freedirect.desktop.window.monitors import Monitor, SavedPosition
from freedirect.desktop.window.windows import Rect, rect_to_tuple
from freedirect.settings import settings
from freedirect.state.desktop import GAME_WINDOW, ROLE, SCALING

# Without these two styles, the desktop cannot minimize or close a borderless window.
_BORDERLESS_STYLE = WS.SYSMENU | WS.MINIMIZEBOX

_mouse = lib.mouse


class GameWindow:
    def __init__(self, window: int, exclusive: bool) -> None:
        self.window, self.exclusive = window, exclusive
        self.fullscreen: bool | None = None
        self._mode: tuple[int, int, int] | None = None
        self._has_display_mode = False
        self._guessed_size: tuple[int, int] | None = None  # chosen before the game set its mode
        self._is_positioned = True  # False if the window was minimized when we placed it
        self._saved_position = SavedPosition()
        self._was_topmost = bool(lib.GetWindowLongW(window, GWL.EXSTYLE) & WIN32.WS_EX_TOPMOST)
        lib.game_window.is_exclusive = exclusive
        lib.game_window.in_modal_loop = False
        lib.game_window.virtual_style = (
            lib.GetWindowLongW(window, GWL.STYLE) & GAME_WINDOW.FRAME_STYLES
        )
        lib.game_window.virtual_rect = windows.window_rect(window)
        lib.game_window.visible_rect = lib.real_client_rect(window)
        lib.game_window.viewport = (0, 0, *windows.client_size(window))
        lib.game_window.scaling = getattr(SCALING, settings.scaling.upper())
        lib.game_window.always_seems_active = settings.run_in_background
        _mouse.should_confine = settings.confine_pointer
        _mouse.requested_clip = (0, 0, 0, 0)
        if exclusive:
            # Otherwise Windows puts a ghost window over a game that stops reading messages.
            lib.DisableProcessWindowsGhosting()
        child_windows.subclass(window, ROLE.IN_PRIMARY)
        lib.game_window.handle = window

    def apply_mode(self, fullscreen: bool) -> None:
        """Apply the player's choice and the display mode. The game may re-enter us meanwhile."""
        mode = (
            (lib.virtual_mode.width, lib.virtual_mode.height, lib.virtual_mode.bits)
            if self.exclusive
            else None
        )
        is_first, needs_restyle = self.fullscreen is None, fullscreen != self.fullscreen
        has_new_mode, self.fullscreen, self._mode = mode != self._mode, fullscreen, mode
        if mode and has_new_mode:
            # A game takes exclusive mode before it sets the display mode that gives the size.
            needs_restyle |= not fullscreen and not self._has_display_mode
            self._has_display_mode = bool(lib.virtual_mode.is_set)
            lib.game_window.virtual_rect = lib.game_window.visible_rect = (0, 0, *mode[:2])
            _mouse.last_position = mode[0] // 2, mode[1] // 2
            lib.add_update_rect(self.window, lib.game_window.visible_rect, True)
        if not needs_restyle and not has_new_mode:
            return
        with Unlocked():
            if needs_restyle:
                self._restyle(fullscreen, is_first)
            if is_first:
                child_windows.scale_children(self.window)
                child_windows.subclass_top_level_windows()
            if mode and has_new_mode:
                lib.ShowWindow(self.window, WIN32.SW_SHOWNA)
                # A game may be restoring the desktop's mode because the player has switched away.
                if is_first or lib.virtual_mode.is_set:
                    lib.SetForegroundWindow(self.window)
                bits = mode[2] or windows.desktop_bits()
                windows.send_message(self.window, WM.DISPLAYCHANGE, bits, mode[0] | mode[1] << 16)
            _mouse.is_window_active = lib.GetForegroundWindow() == self.window
            self.refit(notify_game=has_new_mode)

    def refit(self, *, notify_game: bool) -> None:
        """Recompute the viewport, and lay out the children again.

        `notify_game` sends WM_MOVE and WM_SIZE, since Windows sends none for a virtual change.
        """
        # The game may have given up the window while handling a message.
        if lib.game_window.handle != self.window:
            return
        if not lib.IsIconic(self.window):
            lib.game_window.viewport = lib.fit_viewport(*windows.client_size(self.window))
        child_windows.follow_game_window()
        lib.update_mouse_capture()
        lib.request_repaint()
        for message in (WM.MOVE, WM.SIZE) if notify_game else ():
            if lib.game_window.handle == self.window:
                windows.send_message(self.window, message)  # our procedure fills in the parameters

    def record_position(self) -> None:
        if not self._is_positioned:
            # Defer the move, since Wine ignores a move while it restores a window.
            thread_hooks.post_game_window_update(self.window)
        elif (
            lib.game_window.is_windowed
            and not lib.game_window.is_restyling
            and not lib.IsZoomed(self.window)
        ):
            rect = windows.window_rect(self.window)
            if windows.rect_size(rect) != self._guessed_size:
                self._saved_position.update(rect)

    def finish_positioning(self) -> None:
        """Position a window that was minimized when it became the game window."""
        if not self._is_positioned and not lib.IsIconic(self.window):
            with Unlocked():
                self._restyle(bool(self.fullscreen), False)

    def restore(self) -> None:
        """Give the window its own frame back, and move it to its virtual rectangle."""
        self._saved_position.save()
        lib.game_window.handle, _mouse.is_cursor_free = 0, False
        lib.update_mouse_capture()
        with Unlocked():
            child_windows.restore_all()
            if windows.exists(self.window):
                insert_after = (
                    HWND.TOPMOST if self._was_topmost and not self.exclusive else HWND.NOTOPMOST
                )
                self._set_style_and_rect(
                    lib.game_window.virtual_style,
                    insert_after,
                    rect_to_tuple(lib.game_window.virtual_rect),
                )

    def _restyle(self, fullscreen: bool, is_first: bool) -> None:
        configured = Monitor.from_settings()
        monitor = configured or Monitor.from_window(self.window)
        lib.game_window.monitor_rect = rect = monitor.rect
        if not fullscreen:
            saved = self._saved_position.get(configured if is_first else None)
            rect = saved or self._default_rect(monitor)
            if self.exclusive and not self._has_display_mode:
                self._guessed_size = windows.rect_size(rect)
        lib.game_window.is_windowed = not fullscreen
        self._is_positioned = not lib.IsIconic(self.window)
        _mouse.is_cursor_free = self.exclusive and not fullscreen
        self._set_style_and_rect(
            _BORDERLESS_STYLE if fullscreen else WS.OVERLAPPEDWINDOW, HWND.NOTOPMOST, rect
        )

    def _default_rect(self, monitor: Monitor) -> Rect:
        """Return the window's rectangle when none is saved.

        A fullscreen game gets the largest whole scale that fits. A windowed one follows the DPI.
        """
        image_size = lib.aspect_corrected_size()
        frame = windows.frame_thickness(self.window, WS.OVERLAPPEDWINDOW)
        max_zoom = monitor.max_zoom_to_fit((image_size.x, image_size.y), frame)
        zoom = min(max_zoom, max(int(max_zoom), 1) if self.exclusive else windows.dpi_scale())
        size = round(image_size.x * zoom), round(image_size.y * zoom)
        return windows.add_frame(
            windows.centre_in(size, windows.add_frame(monitor.work_area, frame, -1)), frame
        )

    def _set_style_and_rect(self, frame_style: int, insert_after: int, rect: Rect) -> None:
        lib.game_window.is_restyling = True
        style = lib.GetWindowLongW(self.window, GWL.STYLE)
        lib.SetWindowLongW(self.window, GWL.STYLE, style & ~GAME_WINDOW.FRAME_STYLES | frame_style)
        flags = SWP.FRAMECHANGED | SWP.NOACTIVATE | SWP.NOCOPYBITS
        lib.SetWindowPos(self.window, insert_after, *rect[:2], *windows.rect_size(rect), flags)
        lib.game_window.is_restyling = False
        windows.repaint(self.window)


class GameWindowManager:
    """This class decides which window is the game window. Callers hold the display lock."""

    def __init__(self) -> None:
        self.game_window: GameWindow | None = None
        self._fullscreen = {"fullscreen": True, "windowed": False}.get(settings.window)
        self._output_windows: list[int] = []
        self._exclusive = False
        self._posted_to_window = 0  # the window whose thread has been asked to run `_update`
        self._always_scales = False

    def set_output_windows(
        self, output_windows: list[int], *, exclusive: bool, in_use: bool
    ) -> None:
        """Set the windows that show the primary surface.

        While DirectDraw is `in_use`, the game window is kept from one primary surface to the next.
        """
        if not output_windows and in_use and self.game_window and not self.game_window.exclusive:
            output_windows = [self.game_window.window]
        self._output_windows, self._exclusive = output_windows, exclusive
        self._update()

    def require_scaling(self) -> None:
        """Treat the game's window as scaled from now on, even if it stays at its own size."""
        if not self._always_scales:
            self._always_scales = True
            self._update()

    def run_posted_update(self) -> None:
        self._posted_to_window = 0
        self._update()
        if self.game_window:
            self.game_window.finish_positioning()

    def toggle_fullscreen(self) -> None:
        self._fullscreen = not (self.game_window and self.game_window.fullscreen)
        has_own_frame = (
            self.game_window
            and not self.game_window.exclusive
            and lib.game_window.virtual_style & WS.THICKFRAME
        )
        if has_own_frame and not self._fullscreen and settings.window == "auto":
            self._fullscreen = None
        self._update()

    def _update(self) -> None:
        """Choose the game window and apply its mode, and give the presenter its windows."""
        for window in self._output_windows:
            thread_hooks.install_hooks_for_window(window)
        may_send = self._may_send_messages()
        if may_send:
            child_windows.set_clipper_windows(self._output_windows)
            self._choose_game_window()
        handle = self.game_window.window if self.game_window else 0
        others = [
            window for window in self._output_windows if windows.root_window(window) != handle
        ]
        presenter.set_windows([handle, *others] if handle else others)
        if may_send:
            child_windows.scan_unscaled_windows(others)
            if self.game_window:
                self.game_window.apply_mode(
                    self._exclusive if self._fullscreen is None else self._fullscreen
                )

    def _may_send_messages(self) -> bool:
        """Return whether it is safe to send messages now.

        Real DirectDraw sends none in windowed mode, so the window's thread may be waiting for us.
        If the window belongs to another thread, that thread is asked to run `_update` instead.
        """
        if not self._exclusive and not (self.game_window and self.game_window.exclusive):
            candidates = (
                [self.game_window.window, *self._output_windows]
                if self.game_window
                else self._output_windows
            )
            window = next(filter(windows.exists, candidates), 0)
            if thread_hooks.belongs_to_other_thread(window):
                if window != self._posted_to_window:
                    self._posted_to_window = window
                    thread_hooks.post_game_window_update(window)
                return False
        return not presenter.is_current_thread()

    def _choose_game_window(self) -> None:
        current, preferred = self.game_window, self._preferred_window()
        if current and (current.window, lib.game_window.handle, current.exclusive) != (
            preferred,
            preferred,
            self._exclusive,
        ):
            self.game_window = None
            current.restore()
            preferred = self._preferred_window()
        if preferred and not self.game_window:
            self.game_window = GameWindow(preferred, self._exclusive)

    def _preferred_window(self) -> int:
        roots = [
            windows.root_window(window) for window in self._output_windows if windows.exists(window)
        ]
        if self._exclusive:
            return roots[0] if roots else 0
        if self._fullscreen is None and windows.dpi_scale() == 1 and not self._always_scales:
            return 0
        if self.game_window and self.game_window.window in roots:
            return self.game_window.window
        return next((root for root in roots if all(windows.client_size(root))), 0)


game_window_manager = GameWindowManager()


def update_game_window() -> None:
    with Locked():
        game_window_manager.run_posted_update()


def on_game_window_moved() -> None:
    if game_window := game_window_manager.game_window:
        thread_hooks.install_hooks_for_window(game_window.window)
        game_window.record_position()
        child_windows.follow_game_window()


def on_virtual_rect_changed() -> None:
    """Refit a windowed game's window, after the game has changed its virtual rectangle."""
    if game_window := game_window_manager.game_window:
        with Locked():
            lib.update_output_rects()
        game_window.refit(notify_game=True)
        windows.repaint(game_window.window)
