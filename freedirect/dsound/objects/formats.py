"""This module parses and validates `PCMWAVEFORMAT`, `WAVEFORMATEX` and `WAVEFORMATEXTENSIBLE`."""

from __future__ import annotations

from freedirect.api.dsound.errors import DSERR
from freedirect.api.dsound.flags import DSB, WAVE_FORMAT
from freedirect.com.memory import Memory
from freedirect.state.mixer import SAMPLE

_PCM_FORMAT_SIZE, _EXTENSION_SIZE = 16, 22
_MAX_CHANNELS = 8
# An extensible format's SubFormat GUID is its format tag followed by these bytes.
_SUBFORMAT_TAIL = bytes.fromhex("000000001000800000aa00389b71")
_SAMPLE_TYPES = {
    (WAVE_FORMAT.PCM, 8): SAMPLE.U8,
    (WAVE_FORMAT.PCM, 16): SAMPLE.S16,
    (WAVE_FORMAT.PCM, 24): SAMPLE.S24,
    (WAVE_FORMAT.PCM, 32): SAMPLE.S32,
    (WAVE_FORMAT.IEEE_FLOAT, 32): SAMPLE.F32,
}


class WaveFormat:
    """A wave format. Its `sample_type` is None if the mixer cannot play the encoding."""

    def __init__(self, data: bytes) -> None:
        def read_field(start: int, size: int) -> int:
            return int.from_bytes(data[start : start + size], "little")

        self.data = data
        tag, self.channels, self.rate = read_field(0, 2), read_field(2, 2), read_field(4, 4)
        bytes_per_second = read_field(8, 4)
        self.frame_size, self.bits = read_field(12, 2), read_field(14, 2)
        self.extensible = tag == WAVE_FORMAT.EXTENSIBLE
        if self.extensible:
            tag = read_field(24, 2)
            valid_bits = read_field(18, 2)
            if valid_bits > self.bits or data[26:] != _SUBFORMAT_TAIL:
                raise DSERR.INVALIDPARAM
        self.subtype = tag.to_bytes(2, "little") + _SUBFORMAT_TAIL
        self.sample_type = _SAMPLE_TYPES.get((tag, self.bits))
        is_uncompressed = tag in (WAVE_FORMAT.PCM, WAVE_FORMAT.IEEE_FLOAT)
        if (
            (
                is_uncompressed
                and (self.sample_type is None or self.frame_size != self.channels * self.bits // 8)
            )
            or not 0 < self.channels <= _MAX_CHANNELS
            or not DSB.FREQUENCY_MIN <= self.rate <= DSB.FREQUENCY_MAX
            or not (bytes_per_second and self.frame_size)
        ):
            raise DSERR.INVALIDPARAM

    @classmethod
    def from_address(cls, address: int) -> WaveFormat:
        """Read a game's format. Only an extensible format is sure to have the `cbSize` member."""
        base = Memory(address).read(_PCM_FORMAT_SIZE)
        if int.from_bytes(base[:2], "little") != WAVE_FORMAT.EXTENSIBLE:
            return cls(base + bytes(2))  # with a cbSize of 0
        extension = Memory(address + _PCM_FORMAT_SIZE).read(2 + _EXTENSION_SIZE)
        if int.from_bytes(extension[:2], "little") < _EXTENSION_SIZE:
            raise DSERR.INVALIDPARAM
        return cls(base + _EXTENSION_SIZE.to_bytes(2, "little") + extension[2:])

    @property
    def has_speaker_layout(self) -> bool:
        """Return whether each channel has a known speaker. Above stereo, that takes a mask."""
        return self.channels <= 2 or self.extensible

    def silence(self, size: int) -> bytes:
        return (b"\x80" if self.bits == 8 else b"\0") * size


# 22,050 Hz, 8 bits, stereo
DEFAULT_PRIMARY_FORMAT = WaveFormat(bytes.fromhex("0100 0200 22560000 44ac0000 0200 0800 0000"))
