"""This module decodes any sample format to 16-bit samples for one side: 0 is left, 1 is right."""

import cython
from cython import cast, char, declare, inline, int, p_char, short, void
from cython import pointer as ptr
from cython.cimports import c_api as c
from cython.cimports.c_api import BYTE, DWORD, Sound
from cython.cimports.freedirect.mixer.fixed_point import clip_sample, shift_rounded

# These are the speaker layouts for 3 to 8 channels. L, R and C are the front left, right and
# centre, B is the subwoofer, and lower-case letters are the rear speakers.
LAYOUTS = declare(p_char[6], [b"LRC", b"LRlr", b"LRClr", b"LRCBlr", b"LRCBclr", b"LRCBlrlr"])
DOWNMIX_BITS = declare(cython.const[int], 12)


def decode(dest: ptr[short], sound: ptr[Sound], side: int, first: int, count: int) -> void:
    if sound.sample_type == c.SAMPLE_U8:
        _decode_as(c.SAMPLE_U8, 1, dest, sound[0], side, first, count)
    elif sound.sample_type == c.SAMPLE_S16:
        _decode_as(c.SAMPLE_S16, 2, dest, sound[0], side, first, count)
    else:
        size: int = 3 if sound.sample_type == c.SAMPLE_S24 else 4
        _decode_as(sound.sample_type, size, dest, sound[0], side, first, count)


@inline
def _decode_as(
    sample_type: int, size: int, dest: ptr[short], sound: Sound, side: int, first: int, count: int
) -> void:
    """Decode `count` sample frames from `first` on. `size` is the bytes in a sample."""
    frames: ptr[BYTE] = sound.samples + first * sound.channels * size
    weights = declare(int[8])
    if sound.channels == 1:
        for n in range(count):
            dest[n] = _read_sample(sample_type, size, frames + n * size)
    elif sound.channels == 2:
        for n in range(count):
            dest[n] = _read_sample(sample_type, size, frames + (2 * n + side) * size)
    else:
        for channel in range(sound.channels):
            weights[channel] = _downmix_weight(LAYOUTS[sound.channels - 3][channel], side)
        for n in range(count):
            total: int = 0
            for channel in range(sound.channels):
                total += weights[channel] * _read_sample(sample_type, size, frames)
                frames += size
            dest[n] = clip_sample(shift_rounded(total, DOWNMIX_BITS))


def _downmix_weight(speaker: char, side: int) -> int:
    """Return the weight of a speaker in one side of the downmix: 0 dB, -3 dB, -6 dB or silent."""
    unity: int = 1 << DOWNMIX_BITS
    if speaker == (ord("R") if side else ord("L")):
        return unity
    if speaker in (ord("C"), ord("r") if side else ord("l")):
        return unity * 7071 // 10000
    return unity // 2 if speaker in (ord("B"), ord("c")) else 0


@inline
def _read_sample(sample_type: int, size: int, source: ptr[BYTE]) -> short:
    if sample_type == c.SAMPLE_U8:
        return (source[0] - 128) * 256
    if sample_type == c.SAMPLE_F32:
        return _from_float(cast(ptr[DWORD], source)[0])
    return cast(ptr[short], source + size - 2)[0]  # the top 16 bits


@inline
def _from_float(bits: DWORD) -> short:
    """Convert a float with integer arithmetic, so that no value traps or stalls. NaN gives 0."""
    if bits & 0x7FFFFFFF > 0x7F800000:
        return 0
    exponent: int = cast(int, bits >> 23 & 0xFF) - 127
    # Restore the mantissa's leading 1, and shift its 23 bits of fraction so that 1.0 is 2**15.
    level: int = shift_rounded(bits & 0x7FFFFF | 0x800000, max(1, min(23 - 15 - exponent, 25)))
    return clip_sample(-level if bits >> 31 else level)
