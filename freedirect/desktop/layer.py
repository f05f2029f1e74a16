"""A picture that lies over the screen without changing its pixels: an overlay."""

from __future__ import annotations

from _core import ffi

TYPE_CHECKING = False
if TYPE_CHECKING:
    from _core import CData

    from freedirect.desktop.windows import Area


class Layer:
    """Any change but to its pixels makes a new one, so the presenter draws it without the lock."""

    def __init__(
        self, image: CData, size: int, taken: Area, area: Area, effects: CData, tone: bytes | None
    ) -> None:
        self.struct = ffi.new("Layer *", (image, taken, area, effects))
        self._original = ffi.buffer(image.plane.pixels, size)
        self._copy = b""
        self._tone = tone
        if tone:
            self.struct.effects.tone = ffi.from_buffer("BYTE[]", tone)

    def take(self) -> bool:
        """Copy the pixels, with the lock held, and say whether they have changed."""
        before, self._copy = self._copy, self._original[:]
        self.struct.image.plane.pixels = ffi.from_buffer("BYTE[]", self._copy)
        return bool(self._copy != before)
