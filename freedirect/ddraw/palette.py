"""The DirectDraw palette."""

from __future__ import annotations

from _core import ffi

from freedirect.api.ddraw.errors import DDERR
from freedirect.api.ddraw.flags import DDPCAPS
from freedirect.api.ddraw.interfaces import IDirectDrawPalette
from freedirect.com.objects import ComObject
from freedirect.ddraw.display import display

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
        # A small palette may hold places in a large one instead of colours.
        self._entry_size = 1 if flags & DDPCAPS._8BITENTRIES else 4
        if not self.length or (self.length == 256 and self._entry_size == 1):
            raise DDERR.INVALIDPARAMS
        self.flags = flags & ~DDPCAPS.PRIMARYSURFACE
        self.users: set[Surface] = set()
        self.entries = bytearray(256 * 4)
        self.colours = ffi.from_buffer("DWORD[]", self.entries)
        self.places = ffi.cast("BYTE *", self.colours if self._entry_size == 1 else 0)
        self.set_entries(0, 0, self.length, entries)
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
        return self.flags | (DDPCAPS.PRIMARYSURFACE if self._on_screen() else 0)

    def get_entries(self, flags: int, first: int, count: int, entries: Memory) -> None:
        entries.write(bytes(self.entries[self._range(flags, first, count)]))

    def set_entries(self, flags: int, first: int, count: int, entries: Memory) -> None:
        self.entries[self._range(flags, first, count)] = entries.read(count * self._entry_size)
        if self.length == 256 and not self.flags & DDPCAPS.ALLOW256:
            # Unless the game asks for all 256, the two ends stay Windows' black and white.
            self.entries[:3], self.entries[-4:-1] = b"\x00\x00\x00", b"\xff\xff\xff"
        for primary in self._on_screen():
            display.update_palette(primary)

    def _on_screen(self) -> set[Surface]:
        return self.users.intersection(display.primaries)

    def _range(self, flags: int, first: int, count: int) -> slice:
        if flags or first >= self.length or first + count > self.length:
            raise DDERR.INVALIDPARAMS
        return slice(first * self._entry_size, (first + count) * self._entry_size)
