"""The memory behind a surface."""

from __future__ import annotations

from _core import ffi, lib

from freedirect.api.ddraw.errors import DDERR

TYPE_CHECKING = False
if TYPE_CHECKING:
    from _core import CData

    from freedirect.ddraw.formats import Format


class Storage:
    """Pixels that stay where they are for as long as this object lives."""

    def __init__(self, origin: CData, pitch: int, size: int, owner: CData = None) -> None:
        self.origin = origin
        self.pitch = pitch
        self.size = size
        self._owner = owner
        self.foreign = owner is None

    @classmethod
    def of(cls, pixels: CData) -> Storage:
        """It takes over the block of a `Pixels`."""
        block = None
        if pixels.block:
            memory = ffi.buffer(ffi.gc(pixels.block, lib.free_block), pixels.block_size)
            block = ffi.from_buffer("BYTE[]", memory)
        return cls(pixels.origin, pixels.pitch, pixels.size, block)

    @classmethod
    def borrow(cls, origin: CData, pitch: int, height: int, pixel_format: Format) -> Storage:
        pixels = ffi.new("Pixels *")
        if not lib.borrow_pixels(pixels, origin, pitch, height, pixel_format.known):
            raise DDERR.INVALIDPARAMS
        return cls.of(pixels)

    def succeed(self, earlier: Storage, row_size: int) -> None:
        """A game may hand back the pointer that Lock gave it; that memory must then stay."""
        block = earlier._owner
        if block and block <= self.origin < block + len(block):
            # The pitch may be shorter than a row.
            if self.origin + self.size + max(row_size - self.pitch, 0) > block + len(block):
                raise DDERR.INVALIDPARAMS
            self._owner = block
