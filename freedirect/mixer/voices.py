"""Plays voices into sums: each side is decoded, resampled and amplified, a batch at a time.

A voice remembers the frames just behind its position, which the game may overwrite. Those from
its position on are read afresh each time, so a late write or a change of `looping` is heard.
"""

import cython
from cython.cimports.freedirect.mixer.decoding import decode
from cython.cimports.freedirect.mixer.filters import build_filters
from cython.cimports.freedirect.mixer.gains import aim, amplify, audible, elapse
from cython.cimports.freedirect.mixer.levels import SUM_BITS, clipped, rounded
from cython.cimports.freedirect.mixer.resampling import resample
from cython.cimports.libc.stdint import int64_t, uint32_t
from cython.cimports.libc.string import memcpy, memmove, memset
from cython.cimports.table import FRAMES_AROUND, Voice


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def prepare_mixer() -> cython.void:
    build_filters()


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def seek(voice: cython.pointer[Voice], frame: cython.int) -> cython.void:
    voice.position = cython.cast(int64_t, frame) << 32
    voice.started = False
    memset(voice.history, 0, cython.sizeof(voice.history))


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def mix(
    voice: cython.pointer[Voice], sums: cython.pointer[cython.int], count: cython.int
) -> cython.void:
    """Add `count` stereo frames to the sums, if there are any, and move on."""
    aim(voice.ramps, voice.left, voice.started)
    aim(voice.ramps + 1, voice.right, voice.started)
    voice.started = True
    while sums != cython.NULL and count and (audible(voice.ramps[0]) or audible(voice.ramps[1])):
        batch: cython.int = min(count, max(BATCH // (_whole(voice.step) + 1), 1))
        _add_batch(voice, sums, batch)
        _advance(voice, batch)
        sums += 2 * batch
        count -= batch
    if count:
        _advance(voice, count)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def saturate(
    out: cython.pointer[cython.short], sums: cython.pointer[cython.int], count: cython.int
) -> cython.void:
    for n in range(2 * count):
        out[n] = clipped(rounded(sums[n], SUM_BITS))


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _add_batch(
    voice: cython.pointer[Voice], sums: cython.pointer[cython.int], count: cython.int
) -> cython.void:
    window: cython.short[WINDOW]
    values: cython.int[BATCH]
    present: cython.pointer[cython.short] = cython.address(window[FRAMES_AROUND])
    fraction: uint32_t = cython.cast(uint32_t, voice.position)
    needed: cython.int = _whole(fraction + (count - 1) * voice.step) + 1 + FRAMES_AROUND
    for side in range(2):
        if side < _sides(voice):  # the right of a mono sound has the values of the left
            memcpy(window, _history(voice, side), 2 * FRAMES_AROUND)
            _read(present, voice, side, 0, needed)
            resample(values, present, fraction, voice.step, count)
        amplify(sums + side, values, voice.ramps[side], count)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _advance(voice: cython.pointer[Voice], count: cython.int) -> cython.void:
    distance: int64_t = count * voice.step
    passed: cython.int = _whole(cython.cast(uint32_t, voice.position) + distance)
    fresh: cython.int = min(passed, FRAMES_AROUND)
    kept: cython.int = FRAMES_AROUND - fresh
    for side in range(_sides(voice)):
        history: cython.pointer[cython.short] = _history(voice, side)
        memmove(history, history + fresh, 2 * kept)
        _read(history + kept, voice, side, passed - fresh, fresh)
    voice.position = _wrapped(voice, voice.position + distance)
    elapse(voice.ramps, count)
    elapse(voice.ramps + 1, count)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _read(
    to: cython.pointer[cython.short],
    voice: cython.pointer[Voice],
    side: cython.int,
    ahead: int64_t,
    count: cython.int,
) -> cython.void:
    """One side of the frames from `ahead` of the position on, as they will be played."""
    first: cython.int = _whole(_wrapped(voice, voice.position + (ahead << 32)))
    while count and 0 <= first < voice.sound.frames:
        run: cython.int = min(count, voice.sound.frames - first)
        decode(to, cython.address(voice.sound), side, first, run)
        to += run
        count -= run
        first = 0 if voice.looping else first + run
    memset(to, 0, 2 * count)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _wrapped(voice: cython.pointer[Voice], place: int64_t) -> int64_t:
    length: int64_t = cython.cast(int64_t, voice.sound.frames) << 32
    return place % length if voice.looping and 0 < length <= place else place


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _whole(place: int64_t) -> cython.int:
    return place >> 32


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _sides(voice: cython.pointer[Voice]) -> cython.int:
    return min(voice.sound.channels, 2)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _history(voice: cython.pointer[Voice], side: cython.int) -> cython.pointer[cython.short]:
    return cython.address(voice.history[side * FRAMES_AROUND])
