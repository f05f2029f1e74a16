"""This module implements the DirectDraw palette. `palette_entries` gets and sets its entries."""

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
    from freedirect.ddraw.device.directdraw import DirectDraw
    from freedirect.ddraw.surface.surface import Surface

_LENGTHS = {DDPCAPS._1BIT: 2, DDPCAPS._2BIT: 4, DDPCAPS._4BIT: 16, DDPCAPS._8BIT: 256}


class Palette(ComObject):
    interfaces = (IDirectDrawPalette,)
    embeds_header = True

    def __init__(
        self, directdraw: DirectDraw, interface: Interface, flags: int, entries: Memory
    ) -> None:
        super().__init__()
        self.length = _LENGTHS.get(flags & sum(_LENGTHS), 0)
        entry_size = 1 if flags & DDPCAPS._8BITENTRIES else 4
        if not self.length or (self.length == 256 and entry_size == 1):
            raise DDERR.INVALIDPARAMS
        self.surfaces: set[Surface] = set()
        self.state = ffi.new("PaletteState *", {"length": self.length, "entry_size": entry_size})
        self.state.flags = flags & ~DDPCAPS.PRIMARYSURFACE
        self.state.reserves_black_and_white = self.length == 256 and not flags & DDPCAPS.ALLOW256
        self.state.has_alpha = bool(flags & DDPCAPS.ALPHA)
        self.colours = self.state.entries
        self.index_map = ffi.cast("BYTE *", self.colours if entry_size == 1 else 0)
        initial_entries = ffi.from_buffer(entries.read(self.length * entry_size))
        lib.palette_set_entries(self.state, 0, 0, self.length, initial_entries)
        self._directdraw, self._created_through = directdraw, interface
        directdraw.palettes[self] = None
        directdraw.add_ref_for_child(interface)

    def dispose(self) -> None:
        del self._directdraw.palettes[self]
        while self.surfaces:
            self.surfaces.pop().attach_palette(None)
        self._directdraw.release_for_child(self._created_through)

    def update_on_screen(self) -> None:
        """Update `on_screen` after a surface gains or loses this palette, or is shown or hidden."""
        self.state.on_screen = any(surface.state.is_visible_primary for surface in self.surfaces)
