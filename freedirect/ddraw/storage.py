"""The memory behind a surface."""

from __future__ import annotations

from _core import ffi

from freedirect.api.ddraw.errors import DDERR
from freedirect.api.pixels import KIND
from freedirect.com.memory import address_of, readable

TYPE_CHECKING = False
if TYPE_CHECKING:
    from _core import CData

    from freedirect.ddraw.formats import Format
    from freedirect.desktop.windows import Area

LARGEST = 1 << 30
# Games write a few rows past either end, and got away with it in video memory.
_SPARE_ROWS = 8
_CACHE_LINE = 64


class Storage:
    """Pixels that stay where they are for as long as this object lives."""

    def __init__(self, origin: CData, pitch: int, size: int, owner: CData = None) -> None:
        self.origin = origin
        self.pitch = pitch
        self.size = size
        self._owner = owner
        self.foreign = owner is None

    @classmethod
    def allocate(cls, reach: Area, pixel_format: Format) -> Storage:
        left, top, right, bottom = reach
        pitch = pitch_for(right - left, pixel_format)
        size = pitch * pixel_format.rows(bottom - top)
        if size > LARGEST:
            raise DDERR.OUTOFMEMORY
        margin = _SPARE_ROWS * pitch + _CACHE_LINE
        block = ffi.new("BYTE[]", size + 2 * margin)
        first = block + margin - (address_of(block) + margin) % _CACHE_LINE
        return cls(first - top * pitch - left * pixel_format.depth, pitch, size, block)

    @classmethod
    def borrow(cls, pixels: CData, pitch: int, height: int, pixel_format: Format) -> Storage:
        """The game's own memory. Only its start is checked: games describe more than they use."""
        size = pitch * pixel_format.rows(height)
        if pitch <= 0 or pitch % 4 or size > LARGEST:
            raise DDERR.INVALIDPARAMS
        return cls(ffi.cast("BYTE *", readable(address_of(pixels), 1)), pitch, size)

    def succeed(self, earlier: Storage) -> None:
        """A game may hand back the pointer that Lock gave it; that memory must then stay."""
        block = earlier._owner
        if block and block <= self.origin < block + len(block):
            if self.origin + self.size > block + len(block):
                raise DDERR.INVALIDPARAMS
            self._owner = block


def pitch_for(width: int, pixel_format: Format) -> int:
    """Games assume the pitch that period drivers gave: rows padded to 8 bytes and no further."""
    row = pixel_format.row_size(width)
    return row if pixel_format.kind == KIND.BLOCKS else (row + 7) // 8 * 8
