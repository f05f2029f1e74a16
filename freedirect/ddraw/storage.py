"""The memory behind a surface."""

from __future__ import annotations

from _core import ffi

from freedirect.api.ddraw.errors import DDERR
from freedirect.com.memory import address_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from freedirect.desktop.windows import Area

LARGEST = 1 << 30
# Games write a few rows past either end, and got away with it in video memory.
_SPARE_ROWS = 8
_CACHE_LINE = 64


class Storage:
    """Zeroed pixels for `reach`. They stay where they are for as long as this object lives."""

    def __init__(self, reach: Area, bits: int) -> None:
        left, top, right, bottom = reach
        # Games assume the pitch that period drivers gave: rows padded to 8 bytes and no further.
        self.pitch = ((right - left) * bits + 63) // 64 * 8
        if self.pitch * (bottom - top) > LARGEST:
            raise DDERR.OUTOFMEMORY
        margin = _SPARE_ROWS * self.pitch + _CACHE_LINE
        self._block = ffi.new("BYTE[]", self.pitch * (bottom - top) + 2 * margin)
        first = self._block + margin - (address_of(self._block) + margin) % _CACHE_LINE
        self.origin = first - top * self.pitch - left * bits // 8
