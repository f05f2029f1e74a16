"""This module describes overlays: images shown over the screen without changing its pixels."""

from __future__ import annotations

from _core import ffi

TYPE_CHECKING = False
if TYPE_CHECKING:
    from _core import CData

    from freedirect.desktop.window.windows import Rect


class OverlayImage:
    """An overlay. Only its pixels ever change, so the presenter needs no lock to draw it."""

    def __init__(
        self,
        image: CData,
        byte_count: int,
        source_rect: Rect,
        dest_rect: Rect,
        effects: CData,
        gamma: bytes | None,
    ) -> None:
        self.struct = ffi.new("OverlayImage *", (image, source_rect, dest_rect, effects))
        self._source_pixels = ffi.buffer(image.plane.pixels, byte_count)
        self._copied_pixels = b""
        self._gamma = gamma
        if gamma:
            self.struct.effects.gamma = ffi.from_buffer("BYTE[]", gamma)

    def frozen_copy(self) -> OverlayImage:
        """Return a copy that the presenter is not drawing. Hold the display lock."""
        duplicate = object.__new__(OverlayImage)
        vars(duplicate).update(vars(self), struct=ffi.new("OverlayImage *", self.struct[0]))
        duplicate.copy_pixels()
        return duplicate

    def copy_pixels(self) -> bool:
        """Copy the source pixels, and return whether they have changed. Hold the display lock."""
        previous, self._copied_pixels = self._copied_pixels, self._source_pixels[:]
        self.struct.image.plane.pixels = ffi.from_buffer("BYTE[]", self._copied_pixels)
        return bool(self._copied_pixels != previous)


def to_struct_array(overlays: list[OverlayImage]) -> CData:
    return ffi.new("OverlayImage[]", [overlay.struct[0] for overlay in overlays])
