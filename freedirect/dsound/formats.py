"""Wave formats: `PCMWAVEFORMAT`, `WAVEFORMATEX` and `WAVEFORMATEXTENSIBLE`."""

from __future__ import annotations

from freedirect.api.dsound.errors import DSERR
from freedirect.api.dsound.flags import DSB, WAVE_FORMAT
from freedirect.api.mixer import SAMPLE
from freedirect.com.memory import Memory

_PLAIN_SIZE, _EXTRA_SIZE = 16, 22
_MOST_CHANNELS = 8
# An extensible format's GUID is its tag, and then this.
_SUBFORMAT_TAIL = bytes.fromhex("000000001000800000aa00389b71")
_KINDS = {
    (WAVE_FORMAT.PCM, 8): SAMPLE.U8,
    (WAVE_FORMAT.PCM, 16): SAMPLE.S16,
    (WAVE_FORMAT.PCM, 24): SAMPLE.S24,
    (WAVE_FORMAT.PCM, 32): SAMPLE.S32,
    (WAVE_FORMAT.IEEE_FLOAT, 32): SAMPLE.F32,
}


class Format:
    """`kind` is None if the samples are in a code that we cannot play."""

    def __init__(self, data: bytes) -> None:
        def number(start: int, size: int) -> int:
            return int.from_bytes(data[start : start + size], "little")

        self.data = data
        tag, self.channels, self.rate = number(0, 2), number(2, 2), number(4, 4)
        bytes_a_second, self.frame_size, self.bits = number(8, 4), number(12, 2), number(14, 2)
        self.extensible = tag == WAVE_FORMAT.EXTENSIBLE
        if self.extensible:
            tag = number(24, 2)
            if number(18, 2) > self.bits or data[26:] != _SUBFORMAT_TAIL:
                raise DSERR.INVALIDPARAM
        self.subtype = tag.to_bytes(2, "little") + _SUBFORMAT_TAIL
        self.kind = _KINDS.get((tag, self.bits))
        is_plain = tag in (WAVE_FORMAT.PCM, WAVE_FORMAT.IEEE_FLOAT)
        if (
            (is_plain and (self.kind is None or self.frame_size != self.channels * self.bits // 8))
            or not 0 < self.channels <= _MOST_CHANNELS
            or not DSB.FREQUENCY_MIN <= self.rate <= DSB.FREQUENCY_MAX
            or not (bytes_a_second and self.frame_size)
        ):
            raise DSERR.INVALIDPARAM

    @classmethod
    def at(cls, address: int) -> Format:
        """A `PCMWAVEFORMAT` ends before `cbSize`, so that is read only where it must be there."""
        plain = Memory(address).read(_PLAIN_SIZE)
        if int.from_bytes(plain[:2], "little") != WAVE_FORMAT.EXTENSIBLE:
            return cls(plain + bytes(2))
        rest = Memory(address + _PLAIN_SIZE).read(2 + _EXTRA_SIZE)
        if int.from_bytes(rest[:2], "little") < _EXTRA_SIZE:
            raise DSERR.INVALIDPARAM
        return cls(plain + _EXTRA_SIZE.to_bytes(2, "little") + rest[2:])

    @property
    def names_its_speakers(self) -> bool:
        return self.channels <= 2 or self.extensible

    def silence(self, size: int) -> bytes:
        return (b"\x80" if self.bits == 8 else b"\0") * size


# 22,050 Hz, 8 bits, stereo
PRIMARY_AT_FIRST = Format(bytes.fromhex("0100 0200 22560000 44ac0000 0200 0800 0000"))
