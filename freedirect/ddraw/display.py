"""The one display that all DirectDraw objects share: its mode, its owner, and what it shows."""

from __future__ import annotations

from _core import ffi, lib

from freedirect.api.ddraw.errors import DDERR
from freedirect.api.ddraw.flags import DDSCAPS
from freedirect.ddraw.formats import DISPLAY_FORMATS
from freedirect.desktop import gdi, windows, world
from freedirect.desktop.presenter import presenter
from freedirect.desktop.stage import director
from freedirect.settings import settings

TYPE_CHECKING = False
if TYPE_CHECKING:
    from freedirect.ddraw.directdraw import DirectDraw
    from freedirect.ddraw.surface import Surface

Mode = tuple[int, int, int]  # width, height, bits


class Display:
    def __init__(self) -> None:
        self.devices: list[DirectDraw] = []
        self.exclusive: DirectDraw | None = None
        self.mode_owners: list[DirectDraw] = []  # those that have set a mode since the desktop's
        self.overlays: list[Surface] = []  # those that are showing, from the back to the front
        self.primaries: list[Surface] = []  # those that are not lost; they share their pixels
        self._recorded_desktop: tuple[Mode, windows.Area] | None = None  # in a replay
        self._mode: Mode | None = None
        self._claimant = 0  # the window that stands for the whole screen
        self._clipper_windows: list[int] = []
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
        return self._recorded_desktop or (self._desktop_mode(), windows.all_monitors())

    def imitate_desktop(self, mode: Mode, monitors: windows.Area) -> None:
        self._recorded_desktop = mode, monitors
        self._publish_format()

    def _publish_format(self) -> None:
        lib.card.screen_format = DISPLAY_FORMATS[self.mode[2]].known

    def _desktop_mode(self) -> Mode:
        recorded = self._recorded_desktop
        return recorded[0] if recorded else (*windows.desktop_size(), self._desktop_bits)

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
        self._publish_format()
        if not mode:
            self.mode_owners = []
        if self.mode != before:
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
        if self.primary:
            presenter.set_tone(self.primary.tone.table())

    def update_overlays(self) -> None:
        shown = [one.overlay for one in self.overlays if one.overlay.target in self.primaries]
        presenter.set_layers([overlay.layer() for overlay in shown])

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
        self._claimant = next(filter(windows.belongs_to_game, claimed), 0)
        world.set_mode(self._mode)
        self.update_windows()

    def update_windows(self) -> None:
        """Windowed, the picture is in the windows that the primary's clippers have named."""
        clipped = [one.clipper.state.window for one in self.primaries if one.clipper]
        if self._claimant:
            views = [one for one in clipped if lib.IsChild(self._claimant, one)]
            director.show_in([self._claimant, *views], exclusive=True, in_use=True)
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


display = Display()


def overlay_key_changed() -> None:
    display.update_overlays()
