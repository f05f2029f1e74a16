"""The one display that all DirectDraw objects share: its mode, its owner, and what it shows."""

from __future__ import annotations

from freedirect.api.ddraw.flags import DDSCAPS
from freedirect.api.win32 import WIN32
from freedirect.desktop import gdi, windows, world
from freedirect.desktop.presenter import presenter
from freedirect.settings import settings

TYPE_CHECKING = False
if TYPE_CHECKING:
    from freedirect.ddraw.directdraw import DirectDraw
    from freedirect.ddraw.surface import Surface

Mode = tuple[int, int, int]  # width, height, bits

# Games keep the list in small fixed arrays, so it is short.
_SIZES = [
    (320, 200),
    (320, 240),
    (400, 300),
    (512, 384),
    (640, 400),
    (640, 480),
    (800, 600),
    (1024, 768),
    (1152, 864),
    (1280, 960),
    (1280, 1024),
    (1600, 1200),
]


class Display:
    def __init__(self) -> None:
        self.devices: list[DirectDraw] = []
        self.exclusive: DirectDraw | None = None
        self.mode_owner: DirectDraw | None = None
        self.primary: Surface | None = None
        self._mode: Mode | None = None
        self._fullscreen: world.Fullscreen | None = None
        self._clipper_windows: list[int] = []
        self._desktop_bits = settings.desktop_depth or max(windows.desktop_bits(), 16)
        self._system_palette = gdi.system_palette()
        presenter.set_palette(self._system_palette)

    @property
    def mode(self) -> Mode:
        return self._mode or (*windows.desktop_size(), self._desktop_bits)

    def sizes(self) -> list[tuple[int, int]]:
        return sorted({*_SIZES, windows.desktop_size()})

    def reach(self) -> windows.Area:
        """What a primary surface covers. A game in a window may be on any monitor."""
        return (0, 0, *self.mode[:2]) if self._mode or self.exclusive else windows.all_monitors()

    def set_mode(self, mode: Mode | None, owner: DirectDraw | None) -> None:
        before = self.mode
        self._mode, self.mode_owner = mode, owner
        if self.mode != before:
            self.show(None)
            for device in self.devices:
                for surface in device.surfaces:
                    surface.state.lost |= bool(
                        surface.caps & (DDSCAPS.VIDEOMEMORY | DDSCAPS.PRIMARYSURFACE)
                    )
        self.arrange(resized=self.mode != before)

    def show(self, primary: Surface | None) -> None:
        """Make `primary` the surface that the player sees."""
        if self.primary:
            self.primary.state.visible = False
        self.primary = primary
        self._clipper_windows.clear()
        if primary:
            primary.state.visible = True
            presenter.set_picture(primary.state.plane, primary.state.reach, primary.format.masks)
            self.update_palette()
            self.update_windows()
        else:
            presenter.clear_picture()

    def update_palette(self) -> None:
        """Without a palette, the screen keeps the colours that it had."""
        if self.primary and self.primary.palette:
            entries = bytearray(self.primary.palette.entries)
            if not self.exclusive:
                # A game in a window names Windows' own colours by their place in the palette.
                for at in range(0, len(entries), 4):
                    if entries[at + 3] & WIN32.PC_EXPLICIT:
                        entries[at : at + 4] = self._system_palette[entries[at] * 4 :][:4]
            presenter.set_palette(bytes(entries))

    def arrange(self, *, resized: bool = False) -> None:
        """Give the screen to the window that has asked for it, or give it back to the desktop."""
        owner = self.exclusive or self.mode_owner
        window = owner.window if owner and windows.belongs_to_game(owner.window) else 0
        world.set_mode(self._mode)
        if self._fullscreen and self._fullscreen.window != window:
            leaving, self._fullscreen = self._fullscreen, None
            leaving.leave()
        entering = window and not self._fullscreen
        if entering:
            self._fullscreen = world.Fullscreen(window)
        self.update_windows()
        if self._fullscreen and (entering or resized):
            self._fullscreen.cover_desktop()

    def update_windows(self) -> None:
        """Windowed, the picture is in the windows that the primary's clippers have named."""
        chosen = []
        if self._fullscreen:
            chosen = [self._fullscreen.window]
        elif self.primary:
            clipper = self.primary.clipper
            named = [*self._clipper_windows, clipper.state.window if clipper else 0]
            self._clipper_windows = list(filter(windows.belongs_to_game, dict.fromkeys(named)))
            fallbacks = filter(
                windows.belongs_to_game, (self.primary.device.window, windows.active())
            )
            chosen = self._clipper_windows or list(fallbacks)[:1]
        presenter.set_windows(chosen)


display = Display()
