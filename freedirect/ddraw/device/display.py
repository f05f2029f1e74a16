"""This module keeps the display that all DirectDraw objects share: its mode, owner and content.

A display mode is normally virtual: the game sees it, but the monitor keeps the desktop's mode. The
presenter copies the primary surface to the output windows, which are those that show the game.
"""

from __future__ import annotations

from _core import ffi, lib

from freedirect.com.objects import items_of, object_of
from freedirect.ddraw.formats import DISPLAY_FORMATS
from freedirect.desktop import virtual_display
from freedirect.desktop.gdi import gdi_objects
from freedirect.desktop.input import hotkeys
from freedirect.desktop.lock import Locked
from freedirect.desktop.present import depth_check
from freedirect.desktop.present.presenter import presenter
from freedirect.desktop.timing import clock
from freedirect.desktop.window import child_windows, thread_hooks, windows
from freedirect.desktop.window.game_window import game_window_manager
from freedirect.settings import settings
from freedirect.settings.kinds import Sizes
from freedirect.state.desktop import OUTPUT_WINDOWS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from _core import CData

    from freedirect.ddraw.device.directdraw import DirectDraw
    from freedirect.ddraw.surface.surface import Surface

Mode = tuple[int, int, int]  # width, height, bits


def is_valid_mode(mode: Mode) -> bool:
    """Return whether a mode can be set. Any size is allowed: game patches use unlisted ones."""
    width, height, bits = mode
    return width in Sizes.SIDES and height in Sizes.SIDES and bits in DISPLAY_FORMATS


class Display:
    def __init__(self) -> None:
        self.directdraw_objects: list[DirectDraw] = []
        # The objects that set a mode since the last restore.
        self.mode_owners: list[DirectDraw] = []
        self._recorded_desktop: tuple[Mode, windows.Rect] | None = None  # set during a replay
        self._mode: Mode | None = None
        # From ChangeDisplaySettings; DirectDraw takes it for the desktop's mode.
        self._user32_mode: Mode | None = None
        # From `display_settings`: sets the monitor's mode if `is_bypassed()`, and returns that.
        self.set_real_mode: Callable[[Mode | None], bool] = lambda _: False
        self.opengl_window = 0
        self.uses_direct3d_8_or_9 = False
        self.gdi_gamma_ramp: bytes | None = None  # from SetDeviceGammaRamp
        self._gdi_surface: CData = None  # the screen's pixels while there is no primary
        self._has_virtual_mode = False
        self._fullscreen_window = 0  # the window that was given the whole screen
        self._clipper_windows: list[int] = []  # every window that a primary's clipper has named
        self._user32_bits = 0  # set if ChangeDisplaySettings changed only the bit depth
        self._desktop_bits = settings.desktop_depth or max(windows.desktop_bits(), 16)
        lib.palettes.system = lib.screen_colours.palette = gdi_objects.system_palette()
        presenter.find_windows = self.update_windows
        self._publish_mode()

    @property
    def mode(self) -> Mode:
        return self._mode or self._desktop_mode()

    @property
    def exclusive_owner(self) -> DirectDraw | None:
        return object_of(lib.shared_display.exclusive_owner)

    @exclusive_owner.setter
    def exclusive_owner(self, owner: DirectDraw | None) -> None:
        lib.shared_display.exclusive_owner = owner.state if owner else ffi.NULL

    @property
    def primaries(self) -> list[Surface]:
        """Return the visible primary surfaces."""
        return [*filter(None, map(object_of, items_of(lib.shared_display.primaries)))]

    @property
    def overlays(self) -> list[Surface]:
        return [*filter(None, map(object_of, items_of(lib.shared_display.overlays)))]

    @property
    def primary(self) -> Surface | None:
        return next(iter(self.primaries), None)

    def desktop(self) -> tuple[Mode, windows.Rect]:
        """Return the desktop's mode, and the rectangle that encloses all monitors."""
        mode = self._desktop_mode()
        rect = (0, 0, *mode[:2]) if self._user32_mode else windows.all_monitors_rect()
        return self._recorded_desktop or (mode, rect)

    def imitate_desktop(self, mode: Mode, monitors: windows.Rect) -> None:
        self._recorded_desktop = mode, monitors
        self._publish_mode()

    def _publish_mode(self) -> None:
        shared = lib.shared_display
        shared.width, shared.height, bits = self.mode
        shared.follows_desktop = not (self._mode or self._user32_mode or self._recorded_desktop)
        lib.adapter.screen_format = DISPLAY_FORMATS[bits].info

    def _desktop_mode(self) -> Mode:
        if self._recorded_desktop:
            return self._recorded_desktop[0]
        return self._user32_mode or (
            *windows.desktop_size(),
            self._user32_bits or self._desktop_bits,
        )

    def primary_bounds(self) -> windows.Rect:
        """Return the rectangle that a primary covers. A windowed game may be on any monitor."""
        return (0, 0, *self.mode[:2]) if self._mode or self.exclusive_owner else self.desktop()[1]

    def set_mode(self, mode: Mode | None) -> None:
        previous, self._mode = self.mode, mode
        if mode:
            self._forget_other_apis()
        else:
            self.mode_owners = []
        self._apply_mode_change(previous)

    def set_user32_mode(self, mode: Mode | None) -> None:
        """Apply a mode from ChangeDisplaySettings, or None for the desktop's mode.

        A mode from SetDisplayMode survives the return to the desktop's mode, as it does after
        Alt+Tab.
        """
        previous = self.mode
        # A game that asks for the real desktop's size may mean to stay in its window.
        keeps_size = mode and mode[:2] == windows.desktop_size() and not self.is_bypassed()
        self._user32_mode = None if keeps_size else mode
        self._user32_bits = mode[2] if mode and keeps_size else 0
        if mode and self._mode:
            self._mode = mode
        self._apply_mode_change(previous)

    def is_bypassed(self) -> bool:
        """Return whether the game draws with an API that needs the real display."""
        return self.uses_direct3d_8_or_9 or windows.exists(self.opengl_window)

    def _forget_other_apis(self) -> None:
        """Forget OpenGL and Direct3D 8 or 9, which a game may try before it uses DirectDraw."""
        self.uses_direct3d_8_or_9 = False
        if not _has_opengl_context():
            self.opengl_window = 0

    def create_gdi_surface(self) -> None:
        width, height, bits = self.mode
        pixel_format = DISPLAY_FORMATS[bits]
        pitch = lib.pitch_for(pixel_format.info, width)
        self._gdi_surface = ffi.new("BYTE[]", pitch * height)
        plane = self._gdi_surface, pitch, width, height, pixel_format.bytes_per_pixel
        presenter.start()
        lib.set_screen_image(
            (plane, pixel_format.info.engine), (0, 0, width, height), pixel_format.gdi_format
        )
        self.update_gamma()
        lib.mark_screen_dirty(ffi.addressof(lib.primary.bounds))

    def _drop_gdi_surface(self) -> None:
        if self._gdi_surface:
            lib.clear_screen_image()
            self._gdi_surface = None

    def _apply_mode_change(self, previous: Mode) -> None:
        self._publish_mode()
        if self.mode != previous:
            self._drop_gdi_surface()
            self.lose_surfaces()
            # On Windows, a lost primary reports the new mode's pixel format.
            for directdraw in self.directdraw_objects:
                if directdraw.primary:
                    directdraw.primary.desc.ddpfPixelFormat = DISPLAY_FORMATS[self.mode[2]].ddpf
        self.assign_screen()

    def lose_surfaces(self) -> None:
        while primaries := items_of(lib.shared_display.primaries):
            lib.hide_primary(ffi.cast("SurfaceState *", primaries[0]))
        for directdraw in self.directdraw_objects:
            lib.lose_surfaces(directdraw.state)

    def on_primaries_changed(self, *, is_shown: bool) -> None:
        self._gdi_surface = None  # the screen no longer refers to it
        if is_shown and self.is_bypassed():
            self._forget_other_apis()
            self.assign_screen()
        if not self.primaries:
            self._clipper_windows.clear()
        self.update_gamma()
        self.update_windows()

    def update_gamma(self) -> None:
        table = self.primary.gamma.table() if self.primary else None
        if self.primary or self._gdi_surface:
            # `[1::2]` takes the high byte of each 16-bit entry.
            presenter.set_gamma(table or (self.gdi_gamma_ramp and self.gdi_gamma_ramp[1::2]))

    def assign_screen(self) -> None:
        """Give the screen to the window that has asked for it, or give it back to the desktop."""
        lib.primary.is_exclusive = bool(self.exclusive_owner)
        owners = [self.exclusive_owner] if self.exclusive_owner else self.mode_owners[-1:]
        owner_windows = [owner.state.window for owner in owners]
        mode = self._mode or self._user32_mode
        is_real = self.set_real_mode(mode)
        self._fullscreen_window = (
            0 if is_real else next(filter(windows.belongs_to_game, owner_windows), 0)
        )
        self._has_virtual_mode = bool(mode) and not is_real
        virtual_display.set_mode(mode if self._has_virtual_mode else None, self._user32_bits)
        if not self._has_virtual_mode:
            self._drop_gdi_surface()
        self.update_windows()

    def update_main_window(self) -> None:
        if self._has_virtual_mode and not self._fullscreen_window:
            self.update_windows()

    def update_windows(self) -> None:
        """Choose the output windows: the fullscreen window, or those that the clippers name."""
        primaries = [
            ffi.cast("SurfaceState *", one) for one in items_of(lib.shared_display.primaries)
        ]
        clipped_windows = [primary.clipper.window for primary in primaries if primary.clipper]
        clipper_windows = dict.fromkeys([*self._clipper_windows, *clipped_windows])
        self._clipper_windows = list(filter(windows.belongs_to_game, clipper_windows))
        padded = [0] * OUTPUT_WINDOWS.MAX + self._clipper_windows
        lib.shared_display.clipper_windows = padded[-OUTPUT_WINDOWS.MAX :]
        if main := self._fullscreen_window or (
            self._has_virtual_mode and _find_main_window(clipped_windows)
        ):
            clipped_children = [window for window in clipped_windows if lib.IsChild(main, window)]
            game_window_manager.set_output_windows(
                [main, *clipped_children], exclusive=True, in_use=True
            )
            return
        cooperative_windows = [
            primary.directdraw.window
            for primary in primaries
            if not primary.clipper or not primary.clipper.window
        ]
        output_windows = list(
            filter(windows.belongs_to_game, dict.fromkeys([*clipper_windows, *cooperative_windows]))
        )
        if primaries and not output_windows and (window := windows.frontmost_window()):
            output_windows = [window]
        game_window_manager.set_output_windows(
            output_windows, exclusive=False, in_use=bool(self.directdraw_objects)
        )
        if self._has_virtual_mode and not presenter.is_current_thread():
            thread_hooks.install_hooks_for_current_thread()
            child_windows.subclass_top_level_windows()


def _has_opengl_context() -> bool:
    library = lib.GetModuleHandleA(b"opengl32.dll")
    function = library and lib.GetProcAddress(library, b"wglGetCurrentContext")
    return bool(function and ffi.cast("HANDLE (__stdcall *)(void)", function)())


def _find_main_window(clipped_windows: list[int]) -> int:
    """Return the window that stands for the screen when the game has set a mode but no window."""
    if first_clipped := next(filter(windows.belongs_to_game, clipped_windows), 0):
        return windows.root_window(first_clipped)
    current = lib.game_window.handle if lib.game_window.is_exclusive else 0
    if current and windows.is_showing(current):
        return int(current)
    visible = [
        window
        for window in windows.top_level_windows()
        if windows.is_showing(window) and lib.has_game_defined_class(window)
    ]
    return max(visible, key=lambda window: sum(windows.client_size(window)), default=current)


display = Display()
clock.start()
hotkeys.start()


def get_primary_bounds(out: int) -> None:
    ffi.cast("RECT *", out)[0] = display.primary_bounds()


def on_primaries_changed(is_shown: int) -> None:
    display.on_primaries_changed(is_shown=bool(is_shown))


def on_clipper_window_changed() -> None:
    display.update_windows()


def on_overlay_keyed() -> None:
    """Programs paint the key with GDI, which reaches the primary only in a scaled window."""
    game_window_manager.require_scaling()


def on_palette_refused() -> None:
    if not display.mode_owners:
        depth_check.note_palette_refused()


def flush_presenter() -> None:
    presenter.flush()


def main_window_changed() -> None:
    with Locked():
        display.update_main_window()


def create_gdi_surface() -> None:
    display.create_gdi_surface()
