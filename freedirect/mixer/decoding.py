"""Turns frames of any format into the 16-bit samples of one side: 0 is left, and 1 is right."""

import cython
from cython.cimports import table as c
from cython.cimports.freedirect.mixer.levels import clipped, rounded
from cython.cimports.table import BYTE, DWORD, Sound

# The speakers for 3 to 8 channels: Left, Right, Centre, Bass, and left, right and centre behind.
LAYOUTS = cython.declare(
    cython.p_char[6], [b"LRC", b"LRlr", b"LRClr", b"LRCBlr", b"LRCBclr", b"LRCBlrlr"]
)
SHARE_BITS = cython.declare(cython.const[cython.int], 12)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def decode(
    to: cython.pointer[cython.short],
    sound: cython.pointer[Sound],
    side: cython.int,
    first: cython.int,
    count: cython.int,
) -> cython.void:
    if sound.kind == c.SAMPLE_U8:
        _decode_as(c.SAMPLE_U8, 1, to, sound[0], side, first, count)
    elif sound.kind == c.SAMPLE_S16:
        _decode_as(c.SAMPLE_S16, 2, to, sound[0], side, first, count)
    else:
        size: cython.int = 3 if sound.kind == c.SAMPLE_S24 else 4
        _decode_as(sound.kind, size, to, sound[0], side, first, count)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _decode_as(
    kind: cython.int,
    size: cython.int,
    to: cython.pointer[cython.short],
    sound: Sound,
    side: cython.int,
    first: cython.int,
    count: cython.int,
) -> cython.void:
    frames: cython.pointer[BYTE] = sound.samples + first * sound.channels * size
    shares: cython.int[8]
    if sound.channels == 1:
        for n in range(count):
            to[n] = _sample(kind, size, frames + n * size)
    elif sound.channels == 2:
        for n in range(count):
            to[n] = _sample(kind, size, frames + (2 * n + side) * size)
    else:
        for channel in range(sound.channels):
            shares[channel] = _share(LAYOUTS[sound.channels - 3][channel], side)
        for n in range(count):
            total: cython.int = 0
            for channel in range(sound.channels):
                total += shares[channel] * _sample(kind, size, frames)
                frames += size
            to[n] = clipped(rounded(total, SHARE_BITS))


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _share(speaker: cython.char, side: cython.int) -> cython.int:
    """What a side takes from a speaker: all, 3 dB less, 6 dB less, or nothing."""
    whole: cython.int = 1 << SHARE_BITS
    if speaker == (ord("R") if side else ord("L")):
        return whole
    if speaker in (ord("C"), ord("r") if side else ord("l")):
        return whole * 7071 // 10000
    return whole // 2 if speaker in (ord("B"), ord("c")) else 0


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _sample(kind: cython.int, size: cython.int, at: cython.pointer[BYTE]) -> cython.short:
    if kind == c.SAMPLE_U8:
        return (at[0] - 128) * 256
    if kind == c.SAMPLE_F32:
        return _from_float(cython.cast(cython.pointer[DWORD], at)[0])
    return cython.cast(cython.pointer[cython.short], at + size - 2)[0]


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _from_float(bits: DWORD) -> cython.short:
    """By its bits, so that no value can trap or stall. NaN is silence."""
    if bits & 0x7FFFFFFF > 0x7F800000:
        return 0
    exponent: cython.int = cython.cast(cython.int, bits >> 23 & 0xFF) - 127
    level: cython.int = rounded(bits & 0x7FFFFF | 0x800000, max(1, min(23 - 15 - exponent, 25)))
    return clipped(-level if bits >> 31 else level)
