"""This module gives a palette its Python side, which the display and the tools use."""

from __future__ import annotations

from _core import ffi, lib

from freedirect.api.ddraw.interfaces import IDirectDrawPalette
from freedirect.com.objects import ComObject, wrapper_factories
from freedirect.ddraw.device.display import display

TYPE_CHECKING = False
if TYPE_CHECKING:
    from _core import CData


class Palette(ComObject):
    interfaces = (IDirectDrawPalette,)
    embeds_header = True

    def __init__(self, state: CData) -> None:
        """Take over a palette that compiled code has created."""
        super().__init__()
        self.state = state
        self.register()
        self.state = ffi.gc(state, lib.free_allocation)

    def dispose(self) -> None:
        lib.unlink_palette(self.state)
        display.update_screen_palette()

    def update_on_screen(self) -> None:
        """Call this after a primary surface gains or loses this palette, or is shown or hidden."""
        self.state.on_screen = any(one.state.palette == self.state for one in display.primaries)


def _wrap_by_pointer(pointer: int) -> None:
    """Another DLL's call lacks the display lock, and so cannot wrap a palette."""
    header = lib.header_of(ffi.cast("InterfaceHandle *", pointer))
    if header.com_class == lib.adapter.palette_class and lib.lock_recursion_count(lib.display_lock):
        Palette(ffi.cast("PaletteState *", header.state))


lib.adapter.palette_class = Palette.com_class(Palette.interfaces)
wrapper_factories.append(_wrap_by_pointer)
