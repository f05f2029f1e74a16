"""The DirectDraw object: cooperative levels, display modes, and the making of all else."""

from __future__ import annotations

from _core import ffi

from freedirect.api.ddraw.errors import DDERR
from freedirect.api.ddraw.flags import DDSCAPS, DDSCL, DDSD, DDWAITVB
from freedirect.api.ddraw.interfaces import IDirectDraw
from freedirect.com.objects import ComObject
from freedirect.ddraw.clipper import Clipper
from freedirect.ddraw.description import Description
from freedirect.ddraw.display import display
from freedirect.ddraw.formats import DISPLAY_FORMATS
from freedirect.ddraw.palette import Palette
from freedirect.ddraw.surface import Surface
from freedirect.desktop import clock, windows, world
from freedirect.desktop.lock import Unlocked
from freedirect.desktop.presenter import presenter

TYPE_CHECKING = False
if TYPE_CHECKING:
    from _core import CData

    from freedirect.com.memory import Memory

_BLANK_LENGTH = clock.PERIOD // 20


class DirectDraw(ComObject):
    interfaces = (IDirectDraw,)

    def __init__(self) -> None:
        super().__init__()
        self.level = 0
        self.window = 0
        self.primary: Surface | None = None
        self.surfaces: dict[Surface, None] = {}
        self.palettes: dict[Palette, None] = {}
        display.devices.append(self)
        presenter.start()
        world.intercept_imports()

    def dispose(self) -> None:
        for child in [*self.surfaces, *self.palettes]:
            child.destroy()
        display.devices.remove(self)
        if display.exclusive is self:
            display.exclusive = None
        if display.mode_owner is self:
            display.set_mode(None, None)
        display.arrange()

    def initialize(self) -> None:
        raise DDERR.ALREADYINITIALIZED

    def set_cooperative_level(self, window: int, flags: int) -> None:
        if flags & (DDSCL.SETFOCUSWINDOW | DDSCL.SETDEVICEWINDOW | DDSCL.CREATEDEVICEWINDOW):
            raise DDERR.UNSUPPORTED
        if flags & DDSCL.EXCLUSIVE:
            if not flags & DDSCL.FULLSCREEN or not windows.exists(window):
                raise DDERR.INVALIDPARAMS
            if windows.is_child(window):
                raise DDERR.HWNDSUBCLASSED
            if display.exclusive not in (None, self):
                raise DDERR.EXCLUSIVEMODEALREADYSET
            display.exclusive = self
        elif not flags & DDSCL.NORMAL:
            raise DDERR.INVALIDPARAMS
        elif display.exclusive is self:
            display.exclusive = None
        self.level, self.window = flags, window
        display.arrange()

    def set_display_mode(self, width: int, height: int, bits: int) -> None:
        self._require_display()
        if (width, height) not in display.sizes() or bits not in DISPLAY_FORMATS:
            raise DDERR.INVALIDMODE
        display.set_mode((width, height, bits), self)

    def restore_display_mode(self) -> None:
        if display.mode_owner is self:
            self._require_display()
            display.set_mode(None, None)

    def get_display_mode(self, desc: CData) -> None:
        width, height, bits = display.mode
        ffi.memmove(desc, bytes(desc.dwSize), desc.dwSize)
        desc.dwSize = ffi.sizeof("DDSURFACEDESC")
        desc.dwFlags = DDSD.WIDTH | DDSD.HEIGHT | DDSD.PITCH | DDSD.PIXELFORMAT | DDSD.REFRESHRATE
        desc.dwWidth, desc.dwHeight, desc.lPitch = width, height, width * bits // 8
        desc.dwRefreshRate = clock.FREQUENCY
        desc.ddpfPixelFormat = DISPLAY_FORMATS[bits].fields

    def get_monitor_frequency(self) -> int:
        return clock.FREQUENCY

    def wait_for_vertical_blank(self, flags: int) -> None:
        if flags == DDWAITVB.BLOCKBEGINEVENT:
            raise DDERR.UNSUPPORTED
        if flags not in (DDWAITVB.BLOCKBEGIN, DDWAITVB.BLOCKEND):
            raise DDERR.INVALIDPARAMS
        with Unlocked():
            clock.sleep_until(clock.next_blank() + _BLANK_LENGTH * (flags == DDWAITVB.BLOCKEND))

    def create_surface(self, desc: CData) -> Surface:
        self._require_level()
        description = Description(desc, display.mode)
        if description.caps & DDSCAPS.PRIMARYSURFACE:
            if description.back_buffers and display.exclusive is not self:
                raise DDERR.NOEXCLUSIVEMODE
            if self.primary and not self.primary.state.lost:
                raise DDERR.PRIMARYSURFACEALREADYEXISTS
        return Surface.create(self, description)

    def create_palette(self, flags: int, entries: Memory) -> Palette:
        self._require_level()
        return Palette(self, flags, entries)

    def create_clipper(self, flags: int) -> Clipper:
        if flags:
            raise DDERR.INVALIDPARAMS
        return Clipper()

    def _require_level(self) -> None:
        if not self.level:
            raise DDERR.NOCOOPERATIVELEVELSET

    def _require_display(self) -> None:
        if display.exclusive not in (None, self):
            raise DDERR.NOEXCLUSIVEMODE
        if self.primary and self.primary.busy:
            raise DDERR.SURFACEBUSY
