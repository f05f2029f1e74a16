"""This module reads, validates and returns PCMWAVEFORMAT, WAVEFORMATEX and WAVEFORMATEXTENSIBLE."""

import cython
from cython import address as addr
from cython import bint, cast, declare, int, p_void
from cython import pointer as ptr
from cython.cimports import c_api as c
from cython.cimports.c_api import DWORD, HRESULT, UINT_PTR, WORD, SoundFormat
from cython.cimports.freedirect.dsound.creation.wave_format import WaveHeader
from cython.cimports.libc.string import memcmp, memcpy

# The sizes of the three structs. The last is a WAVEFORMATEX and an extension.
PCM_SIZE = declare(cython.const[int], 16)
EX_SIZE = declare(cython.const[int], 18)
EXTENSIBLE_SIZE = declare(cython.const[int], 40)
MAX_CHANNELS = declare(cython.const[DWORD], 8)


def read_sound_format(self: ptr[SoundFormat], address: UINT_PTR) -> HRESULT:
    """Read a game's format. Only an extensible format is sure to have the `cbSize` member."""
    if not address or not c.can_access(address, PCM_SIZE, False):
        return c.DSERR_INVALIDPARAM
    header = cast(ptr[WaveHeader], addr(self.data[0]))
    memcpy(header, cast(p_void, address), PCM_SIZE)
    self.tag, self.size = header.tag, EX_SIZE
    if header.tag == c.WAVE_FORMAT_EXTENSIBLE:
        if not c.can_access(address, EXTENSIBLE_SIZE, False):
            return c.DSERR_INVALIDPARAM
        memcpy(header, cast(p_void, address), EXTENSIBLE_SIZE)
        if not _is_valid_extension(header):
            return c.DSERR_INVALIDPARAM
        self.tag, self.size = header.subformat_tag, EXTENSIBLE_SIZE
    header.extension_size = self.size - EX_SIZE
    self.channels, self.rate = header.channels, header.rate
    self.frame_size, self.bits = header.frame_size, header.bits
    self.sample_type = _sample_type(self.tag, header.bits)
    self.has_speaker_layout = self.channels <= 2 or self.size == EXTENSIBLE_SIZE
    if self.tag in (c.WAVE_FORMAT_PCM, c.WAVE_FORMAT_IEEE_FLOAT) and (
        self.sample_type < 0 or self.frame_size != self.channels * self.bits // 8
    ):
        return c.DSERR_INVALIDPARAM
    is_valid: bint = (
        0 < self.channels <= MAX_CHANNELS
        and c.DSBFREQUENCY_MIN <= self.rate <= c.DSBFREQUENCY_MAX
        and header.bytes_per_second != 0
        and self.frame_size != 0
    )
    return 0 if is_valid else c.DSERR_INVALIDPARAM


def buffer_get_format(
    self: ptr[c.BufferState], out: p_void, capacity: DWORD, size: ptr[DWORD]
) -> HRESULT:
    return _write_format(addr(self.ring.format), out, capacity, size)


def capture_get_format(
    self: ptr[c.CaptureState], out: p_void, capacity: DWORD, size: ptr[DWORD]
) -> HRESULT:
    return _write_format(addr(self.ring.format), out, capacity, size)


def _write_format(
    format: ptr[SoundFormat], out: p_void, capacity: DWORD, size: ptr[DWORD]
) -> HRESULT:
    """Write as much of the format as fits, since some games have only a `PCMWAVEFORMAT`."""
    if not out and not size:
        return c.DSERR_INVALIDPARAM
    length: DWORD = min(format.size, capacity) if out else format.size
    if out:
        memcpy(out, format.data, length)
    if size:
        size[0] = length
    return 0


def _is_valid_extension(header: ptr[WaveHeader]) -> bint:
    # A SubFormat GUID is a format tag followed by these bytes.
    tail: cython.p_char = b"\x00\x00\x00\x00\x10\x00\x80\x00\x00\xaa\x00\x38\x9b\x71"
    return (
        header.extension_size >= EXTENSIBLE_SIZE - EX_SIZE
        and header.valid_bits <= header.bits
        and not memcmp(header.subformat_tail, tail, 14)
    )


def _sample_type(tag: DWORD, bits: WORD) -> int:
    if tag == c.WAVE_FORMAT_IEEE_FLOAT and bits == 32:
        return c.SAMPLE_F32
    if tag == c.WAVE_FORMAT_PCM and bits in (8, 16, 24, 32):
        return c.SAMPLE_U8 + bits // 8 - 1  # the integer types are in order of size
    return -1
