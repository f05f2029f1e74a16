"""The one display that all DirectDraw objects share: its mode, its owner, and what it shows."""

from __future__ import annotations

from _core import ffi, lib

from freedirect.api.ddraw.errors import DDERR
from freedirect.api.ddraw.flags import DDSCAPS
from freedirect.ddraw.formats import DISPLAY_FORMATS
from freedirect.desktop import clock, gdi, guests, hotkeys, threads, windows, world
from freedirect.desktop.lock import Locked
from freedirect.desktop.presenter import presenter
from freedirect.desktop.stage import director
from freedirect.settings import settings
from freedirect.settings.kinds import Sizes

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from _core import CData

    from freedirect.ddraw.directdraw import DirectDraw
    from freedirect.ddraw.surface import Surface

Mode = tuple[int, int, int]  # width, height, bits


def is_possible(mode: Mode) -> bool:
    """Any size will do, listed or not, because patches and settings files name their own."""
    width, height, bits = mode
    return width in Sizes.SIDES and height in Sizes.SIDES and bits in DISPLAY_FORMATS


class Display:
    def __init__(self) -> None:
        self.devices: list[DirectDraw] = []
        self.exclusive: DirectDraw | None = None
        self.mode_owners: list[DirectDraw] = []  # those that have set a mode since the desktop's
        self.overlays: list[Surface] = []  # those that are showing, from the back to the front
        self.primaries: list[Surface] = []  # those that are not lost; they share their pixels
        self._recorded_desktop: tuple[Mode, windows.Area] | None = None  # in a replay
        self._mode: Mode | None = None
        self._user32_mode: Mode | None = None  # to DirectDraw, this is the desktop's
        self.real_mode: Callable[[Mode | None], bool] = lambda _: False  # see `display_settings`
        self.opengl_window = 0
        self.has_later_direct3d = False
        self.device_ramp: bytes | None = None  # from SetDeviceGammaRamp
        self._gdi_surface: CData = None  # the screen's pixels while there is no primary
        self._has_screen = False
        self._claimant = 0  # the window that stands for the whole screen
        self._clipper_windows: list[int] = []
        self._user32_bits = 0  # if the game has changed nothing but the depth
        self._desktop_bits = settings.desktop_depth or max(windows.desktop_bits(), 16)
        lib.screen.system_palette = lib.screen.colours.palette = gdi.system_palette()
        presenter.find_windows = self.update_windows
        self._publish_format()

    @property
    def mode(self) -> Mode:
        return self._mode or self._desktop_mode()

    @property
    def primary(self) -> Surface | None:
        return self.primaries[0] if self.primaries else None

    def desktop(self) -> tuple[Mode, windows.Area]:
        """Its own mode, and where all its monitors lie."""
        mode = self._desktop_mode()
        area = (0, 0, *mode[:2]) if self._user32_mode else windows.all_monitors()
        return self._recorded_desktop or (mode, area)

    def imitate_desktop(self, mode: Mode, monitors: windows.Area) -> None:
        self._recorded_desktop = mode, monitors
        self._publish_format()

    def _publish_format(self) -> None:
        lib.card.screen_format = DISPLAY_FORMATS[self.mode[2]].known

    def _desktop_mode(self) -> Mode:
        if self._recorded_desktop:
            return self._recorded_desktop[0]
        return self._user32_mode or (
            *windows.desktop_size(),
            self._user32_bits or self._desktop_bits,
        )

    def reach(self) -> windows.Area:
        """What a primary surface covers. A game in a window may be on any monitor."""
        return (0, 0, *self.mode[:2]) if self._mode or self.exclusive else self.desktop()[1]

    def fits(self, primary: Surface) -> bool:
        width, height, bits = self.mode
        return (primary.size, primary.format) == ((width, height), DISPLAY_FORMATS[bits])

    def surface_with_dc(self, dc: int) -> Surface:
        for device in self.devices:
            for surface in device.surfaces:
                if surface.state.easel and surface.state.easel.memory.hDc == dc:
                    return surface
        raise DDERR.NOTFOUND

    def set_mode(self, mode: Mode | None) -> None:
        before, self._mode = self.mode, mode
        if mode:
            self._forget_other_apis()
        else:
            self.mode_owners = []
        self._follow_mode(before)

    def set_user32_mode(self, mode: Mode | None) -> None:
        """DirectDraw's own mode outlasts a return to the desktop's, as it does after Alt+Tab."""
        before = self.mode
        # At the real desktop's size, a game may mean to stay in its window.
        keeps_size = mode and mode[:2] == windows.desktop_size() and not self.is_bypassed()
        self._user32_mode = None if keeps_size else mode
        self._user32_bits = mode[2] if mode and keeps_size else 0
        if mode and self._mode:
            self._mode = mode
        self._follow_mode(before)

    def is_bypassed(self) -> bool:
        """Return whether the game draws with an API that needs the real display."""
        return self.has_later_direct3d or windows.exists(self.opengl_window)

    def _forget_other_apis(self) -> None:
        """A game may try them before it settles for DirectDraw."""
        self.has_later_direct3d = False
        if not _has_opengl_context():
            self.opengl_window = 0

    def create_gdi_surface(self) -> None:
        width, height, bits = self.mode
        pixel_format = DISPLAY_FORMATS[bits]
        pitch = lib.pitch_for(pixel_format.known, width)
        self._gdi_surface = ffi.new("BYTE[]", pitch * height)
        plane = self._gdi_surface, pitch, width, height, pixel_format.depth
        presenter.start()
        presenter.set_picture(
            (plane, pixel_format.known.engine), (0, 0, width, height), pixel_format.gdi
        )
        self.update_tone()
        lib.screen_touch(ffi.addressof(lib.screen.reach))

    def _drop_gdi_surface(self) -> None:
        if self._gdi_surface:
            presenter.clear_picture()
            self._gdi_surface = None

    def _follow_mode(self, before: Mode) -> None:
        self._publish_format()
        if self.mode != before:
            self._drop_gdi_surface()
            self.lose_surfaces()
            # On Windows, a lost primary describes itself with the new mode's pixels.
            for device in self.devices:
                if device.primary:
                    device.primary.desc.ddpfPixelFormat = DISPLAY_FORMATS[self.mode[2]].fields
        self.arrange()

    def lose_surfaces(self) -> None:
        """They keep their pixels, for the games that never draw them again."""
        for primary in list(self.primaries):
            self.hide(primary)
        for device in self.devices:
            for surface in device.surfaces:
                if surface.caps & DDSCAPS.VIDEOMEMORY or surface.state.on_screen:
                    surface.state.lost = True

    def show(self, primary: Surface) -> None:
        """A game and its video library may each have a primary. There is one screen behind them."""
        if self.is_bypassed():
            self._forget_other_apis()
            self.arrange()
        primary.state.visible = True
        self.primaries.insert(
            0 if primary.device is self.exclusive else len(self.primaries), primary
        )
        self.update_palette(primary)
        self._update_all()

    def hide(self, primary: Surface) -> None:
        primary.state.visible = False
        self.primaries.remove(primary)
        if primary.palette:
            primary.palette.follow_users()
        if not self.primaries:
            self._clipper_windows.clear()
        self._update_all()

    def follow_palettes(self) -> None:
        lib.screen.has_palette = any(primary.palette for primary in self.primaries)
        palette = self.primary.palette if self.primary else None
        lib.screen.primary_palette = palette.colours if palette else ffi.NULL

    def _update_all(self) -> None:
        self.follow_palettes()
        self.update_picture()
        self.update_tone()
        self.update_windows()
        self.update_overlays()

    def update_picture(self) -> None:
        self._drop_gdi_surface()
        if not self.primary:
            presenter.clear_picture()
            return
        for other in self.primaries[1:]:
            other.state.reach = self.primary.state.reach
            other.take(self.primary.storage)
        presenter.set_picture(
            self.primary.state.image, self.primary.state.reach, self.primary.format.gdi
        )

    def update_tone(self) -> None:
        own = self.primary.tone.table() if self.primary else None
        if self.primary or self._gdi_surface:
            presenter.set_tone(own or (self.device_ramp and self.device_ramp[1::2]))

    def update_overlays(self) -> None:
        shown = [one.overlay for one in self.overlays if one.overlay.target in self.primaries]
        layers = [overlay.layer() for overlay in shown]
        presenter.set_layers(layers)
        # Programs paint the colour key with GDI, which reaches the primary only in a scaled window.
        if any(layer.struct.effects.target_key.mask for layer in layers):
            director.require_scaling()

    def update_palette(self, primary: Surface) -> None:
        """Without a palette, the screen keeps the colours that it had."""
        self.follow_palettes()
        if primary.palette:
            primary.palette.follow_users()
            lib.palette_show(primary.palette.state)

    def arrange(self) -> None:
        """Give the screen to the window that has asked for it, or give it back to the desktop."""
        lib.screen.exclusive = bool(self.exclusive)
        owners = [self.exclusive] if self.exclusive else self.mode_owners[-1:]
        claimed = [owner.cooperation.window for owner in owners]
        mode = self._mode or self._user32_mode
        is_real = self.real_mode(mode)
        self._claimant = 0 if is_real else next(filter(windows.belongs_to_game, claimed), 0)
        self._has_screen = bool(mode) and not is_real
        world.set_mode(mode if self._has_screen else None, self._user32_bits)
        if not self._has_screen:
            self._drop_gdi_surface()
        self.update_windows()

    def follow_main_window(self) -> None:
        if self._has_screen and not self._claimant:
            self.update_windows()

    def update_windows(self) -> None:
        """Windowed, the picture is in the windows that the primary's clippers have named."""
        clipped = [one.clipper.state.window for one in self.primaries if one.clipper]
        if main := self._claimant or (self._has_screen and _main_window(clipped)):
            views = [one for one in clipped if lib.IsChild(main, one)]
            director.show_in([main, *views], exclusive=True, in_use=True)
            return
        named = dict.fromkeys([*self._clipper_windows, *clipped])
        self._clipper_windows = list(filter(windows.belongs_to_game, named))
        others = [
            one.device.cooperation.window
            for one in self.primaries
            if not one.clipper or not one.clipper.state.window
        ]
        chosen = list(filter(windows.belongs_to_game, dict.fromkeys([*named, *others])))
        if self.primaries and not chosen and (window := windows.frontmost()):
            chosen = [window]
        director.show_in(chosen, exclusive=False, in_use=bool(self.devices))
        if self._has_screen and not presenter.is_calling():
            threads.watch_current_thread()
            guests.watch_top_windows()


def _has_opengl_context() -> bool:
    library = lib.GetModuleHandleA(b"opengl32.dll")
    function = library and lib.GetProcAddress(library, b"wglGetCurrentContext")
    return bool(function and ffi.cast("HANDLE (__stdcall *)(void)", function)())


def _main_window(clipped: list[int]) -> int:
    """Return the window that stands for the screen when the game has set a mode and named none."""
    if named := next(filter(windows.belongs_to_game, clipped), 0):
        return windows.root_of(named)
    present = lib.world.window if lib.world.exclusive else 0
    if present and windows.is_showing(present):
        return int(present)
    shown = [
        one for one in windows.of_game() if windows.is_showing(one) and lib.has_games_class(one)
    ]
    return max(shown, key=lambda window: sum(windows.client_size(window)), default=present)


display = Display()
clock.start()
hotkeys.start()


def overlay_key_changed() -> None:
    display.update_overlays()


def main_window_changed() -> None:
    with Locked():
        display.follow_main_window()


def create_gdi_surface() -> None:
    display.create_gdi_surface()
