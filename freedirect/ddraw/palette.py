"""The DirectDraw palette."""

from __future__ import annotations

from _core import ffi, lib

from freedirect.api.ddraw.errors import DDERR
from freedirect.api.ddraw.flags import DDPCAPS
from freedirect.api.ddraw.interfaces import IDirectDrawPalette
from freedirect.com.objects import ComObject

TYPE_CHECKING = False
if TYPE_CHECKING:
    from freedirect.api.model import Interface
    from freedirect.com.memory import Memory
    from freedirect.ddraw.directdraw import DirectDraw
    from freedirect.ddraw.surface import Surface

_LENGTHS = {DDPCAPS._1BIT: 2, DDPCAPS._2BIT: 4, DDPCAPS._4BIT: 16, DDPCAPS._8BIT: 256}


class Palette(ComObject):
    interfaces = (IDirectDrawPalette,)

    def __init__(self, device: DirectDraw, through: Interface, flags: int, entries: Memory) -> None:
        super().__init__()
        self.length = _LENGTHS.get(flags & sum(_LENGTHS), 0)
        entry_size = 1 if flags & DDPCAPS._8BITENTRIES else 4
        if not self.length or (self.length == 256 and entry_size == 1):
            raise DDERR.INVALIDPARAMS
        self.flags = flags & ~DDPCAPS.PRIMARYSURFACE
        self.users: set[Surface] = set()
        self.state = ffi.new("PaletteState *", {"length": self.length, "entry_size": entry_size})
        self.state.fixed_ends = self.length == 256 and not flags & DDPCAPS.ALLOW256
        self.state.has_alpha = bool(flags & DDPCAPS.ALPHA)
        self.colours = self.state.entries
        self.places = ffi.cast("BYTE *", self.colours if entry_size == 1 else 0)
        given = ffi.from_buffer(entries.read(self.length * entry_size))
        lib.palette_set_entries(self.state, 0, 0, self.length, given)
        self._device, self._made_through = device, through
        device.palettes[self] = None
        device.hold(through)

    def dispose(self) -> None:
        del self._device.palettes[self]
        while self.users:
            self.users.pop().attach_palette(None)
        self._device.let_go(self._made_through)

    def initialize(self) -> None:
        raise DDERR.ALREADYINITIALIZED

    def get_caps(self) -> int:
        return self.flags | (DDPCAPS.PRIMARYSURFACE if self.state.on_screen else 0)

    def follow_users(self) -> None:
        """After a surface has taken or dropped the palette, or has been shown or hidden."""
        self.state.on_screen = any(user.state.visible for user in self.users)
