"""This module decodes any sample format to 16-bit samples for one side: 0 is left, 1 is right."""

import cython
from cython.cimports import table as c
from cython.cimports.freedirect.mixer.fixed_point import clip_sample, shift_rounded
from cython.cimports.table import BYTE, DWORD, Sound

# These are the speaker layouts for 3 to 8 channels. L, R and C are the front left, right and
# centre, B is the subwoofer, and lower-case letters are the rear speakers.
LAYOUTS = cython.declare(
    cython.p_char[6], [b"LRC", b"LRlr", b"LRClr", b"LRCBlr", b"LRCBclr", b"LRCBlrlr"]
)
DOWNMIX_BITS = cython.declare(cython.const[cython.int], 12)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def decode(
    dest: cython.pointer[cython.short],
    sound: cython.pointer[Sound],
    side: cython.int,
    first: cython.int,
    count: cython.int,
) -> cython.void:
    if sound.sample_type == c.SAMPLE_U8:
        _decode_as(c.SAMPLE_U8, 1, dest, sound[0], side, first, count)
    elif sound.sample_type == c.SAMPLE_S16:
        _decode_as(c.SAMPLE_S16, 2, dest, sound[0], side, first, count)
    else:
        size: cython.int = 3 if sound.sample_type == c.SAMPLE_S24 else 4
        _decode_as(sound.sample_type, size, dest, sound[0], side, first, count)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _decode_as(
    sample_type: cython.int,
    size: cython.int,
    dest: cython.pointer[cython.short],
    sound: Sound,
    side: cython.int,
    first: cython.int,
    count: cython.int,
) -> cython.void:
    frames: cython.pointer[BYTE] = sound.samples + first * sound.channels * size
    weights: cython.int[8]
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
            total: cython.int = 0
            for channel in range(sound.channels):
                total += weights[channel] * _read_sample(sample_type, size, frames)
                frames += size
            dest[n] = clip_sample(shift_rounded(total, DOWNMIX_BITS))


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _downmix_weight(speaker: cython.char, side: cython.int) -> cython.int:
    """Return the weight of a speaker in one side of the downmix: 0 dB, -3 dB, -6 dB or silent."""
    unity: cython.int = 1 << DOWNMIX_BITS
    if speaker == (ord("R") if side else ord("L")):
        return unity
    if speaker in (ord("C"), ord("r") if side else ord("l")):
        return unity * 7071 // 10000
    return unity // 2 if speaker in (ord("B"), ord("c")) else 0


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _read_sample(
    sample_type: cython.int, size: cython.int, source: cython.pointer[BYTE]
) -> cython.short:
    if sample_type == c.SAMPLE_U8:
        return (source[0] - 128) * 256
    if sample_type == c.SAMPLE_F32:
        return _from_float(cython.cast(cython.pointer[DWORD], source)[0])
    return cython.cast(cython.pointer[cython.short], source + size - 2)[0]


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _from_float(bits: DWORD) -> cython.short:
    """Convert a float with integer arithmetic, so that no value traps or stalls. NaN gives 0."""
    if bits & 0x7FFFFFFF > 0x7F800000:
        return 0
    exponent: cython.int = cython.cast(cython.int, bits >> 23 & 0xFF) - 127
    level: cython.int = shift_rounded(
        bits & 0x7FFFFF | 0x800000, max(1, min(23 - 15 - exponent, 25))
    )
    return clip_sample(-level if bits >> 31 else level)
