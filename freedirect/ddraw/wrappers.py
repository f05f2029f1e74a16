"""This module has the wrappers of palettes and clippers, by which the tools know them."""

from __future__ import annotations

from _core import ffi, lib

from freedirect.api.ddraw.errors import DDERR
from freedirect.api.ddraw.interfaces import IDirectDrawClipper, IDirectDrawPalette
from freedirect.com.objects import Wrapper, object_of, require
from freedirect.state.com import CLASS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from freedirect.desktop.window.windows import Rect


class Palette(Wrapper):
    class_id, struct = CLASS.PALETTE, "PaletteState"
    interfaces = (IDirectDrawPalette,)


class Clipper(Wrapper):
    class_id, struct = CLASS.CLIPPER, "ClipperState"
    interfaces = (IDirectDrawClipper,)

    @staticmethod
    def create(*, is_initialized: bool = False) -> Clipper:
        if not (state := lib.new_clipper(is_initialized)):
            raise DDERR.OUTOFMEMORY
        return object_of(state)

    def clip_to(self, rect: Rect) -> None:
        """Set the clip list to one rectangle. In a replay, it stands in for the recorded window."""
        header = ffi.new("RGNDATAHEADER *", (ffi.sizeof("RGNDATAHEADER"), 1, 1, 0, rect))
        data = ffi.buffer(header)[:] + ffi.buffer(ffi.addressof(header.rcBound))[:]
        require(lib.replace_clip_list(self.state, ffi.from_buffer("RGNDATAHEADER *", data)))
