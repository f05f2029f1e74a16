"""This module manages the lifetime of a surface's memory."""

from __future__ import annotations

from _core import ffi, lib

from freedirect.api.ddraw.errors import DDERR

TYPE_CHECKING = False
if TYPE_CHECKING:
    from _core import CData

    from freedirect.ddraw.formats import Format


class Storage:
    """Pixel memory that keeps its address for as long as this object lives."""

    def __init__(self, origin: CData, pitch: int, size: int, block: CData = None) -> None:
        self.origin = origin
        self.pitch = pitch
        self.size = size
        self._block = block
        self.is_client_memory = block is None

    @classmethod
    def from_memory(cls, pixels: CData) -> Storage:
        """Create a Storage that takes ownership of the block in a PixelMemory."""
        block = None
        if pixels.block:
            memory = ffi.buffer(ffi.gc(pixels.block, lib.free_allocation), pixels.block_size)
            block = ffi.from_buffer("BYTE[]", memory)
        return cls(pixels.origin, pixels.pitch, pixels.size, block)

    @classmethod
    def from_client_memory(
        cls, origin: CData, pitch: int, height: int, pixel_format: Format
    ) -> Storage:
        pixels = ffi.new("PixelMemory *")
        if not lib.use_client_memory(pixels, origin, pitch, height, pixel_format.info):
            raise DDERR.INVALIDPARAMS
        return cls.from_memory(pixels)

    def inherit_block(self, previous: Storage, row_size: int) -> None:
        """Keep the previous block alive if the game supplied a pointer into it, from Lock."""
        block = previous._block
        if block and block <= self.origin < block + len(block):
            # The pitch may be shorter than a row.
            if self.origin + self.size + max(row_size - self.pitch, 0) > block + len(block):
                raise DDERR.INVALIDPARAMS
            self._block = block
