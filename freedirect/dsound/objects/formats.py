"""This module presents a buffer's `SoundFormat` struct to Python."""

from __future__ import annotations

from _core import ffi, lib

from freedirect.com.objects import require

TYPE_CHECKING = False
if TYPE_CHECKING:
    from _core import CData


class WaveFormat:
    """A wave format. Its `sample_type` is None if the mixer cannot play the encoding."""

    def __init__(self, struct: CData) -> None:
        self.struct = struct
        self.data = bytes(ffi.buffer(struct.data))[: struct.size]
        self.channels, self.rate, self.bits = struct.channels, struct.rate, struct.bits
        self.frame_size = struct.frame_size
        self.sample_type: int | None = struct.sample_type if struct.sample_type >= 0 else None

    @classmethod
    def from_address(cls, address: int) -> WaveFormat:
        struct = ffi.new("SoundFormat *")
        require(lib.read_sound_format(struct, address))
        return cls(struct[0])

    @property
    def subtype(self) -> bytes:
        """Return the GUID of the media subtype, which is the format tag and a fixed tail."""
        return self.struct.tag.to_bytes(2, "little") + bytes.fromhex("000000001000800000aa00389b71")
