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

    def twin(self) -> Layer:
        """With the lock held. It has the pixels of now, while the presenter may be drawing this."""
        twin = object.__new__(Layer)
        vars(twin).update(vars(self), struct=ffi.new("Layer *", self.struct[0]))
        twin.take()
        return twin

    def take(self) -> bool:
        """Copy the pixels, with the lock held, and say whether they have changed."""
        before, self._copy = self._copy, self._original[:]
        self.struct.image.plane.pixels = ffi.from_buffer("BYTE[]", self._copy)
        return bool(self._copy != before)


def structs_of(layers: list[Layer]) -> CData:
    return ffi.new("Layer[]", [layer.struct[0] for layer in layers])
