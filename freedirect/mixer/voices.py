"""This module mixes voices: it decodes, resamples and amplifies each side, a batch at a time.

A voice is a playing sound, and a side is the left or the right. Positions count sample frames, with
32 bits of fraction. A voice keeps a copy of the frames just behind its position, because the game
may overwrite them. Frames from the position on are read again each time, so a late write or a
change of `looping` is heard.
"""

from cython import NULL, cast, declare, inline, int, short, sizeof, void
from cython import address as addr
from cython import pointer as ptr
from cython.cimports.c_api import RESAMPLER_RADIUS, Voice
from cython.cimports.freedirect.mixer.decoding import decode
from cython.cimports.freedirect.mixer.filters import build_filters
from cython.cimports.freedirect.mixer.fixed_point import MIX_BITS, clip_sample, shift_rounded
from cython.cimports.freedirect.mixer.gains import (
    advance_ramp,
    amplify,
    is_audible,
    set_ramp_target,
)
from cython.cimports.freedirect.mixer.lanes import LANES
from cython.cimports.freedirect.mixer.resampling import resample
from cython.cimports.freedirect.mixer.voices import BATCH, DECODED_FRAMES, PADDED_BATCH
from cython.cimports.libc.stdint import int64_t, uint32_t
from cython.cimports.libc.string import memcpy, memmove, memset


def prepare_mixer() -> void:
    build_filters()


def mix(voice: ptr[Voice], mix_buffer: ptr[int], count: int) -> void:
    """Add `count` stereo frames to the mix buffer, unless that is null, and advance the voice.

    The voice's step must be less than BATCH / LANES frames.
    """
    set_ramp_target(voice.ramps, voice.left, voice.started)
    set_ramp_target(voice.ramps + 1, voice.right, voice.started)
    if not voice.started:
        memset(voice.history, 0, sizeof(voice.history))
    voice.started = True
    while (
        mix_buffer != NULL and count and (is_audible(voice.ramps[0]) or is_audible(voice.ramps[1]))
    ):
        batch: int = min(count, BATCH // (_frame_index(voice.step) + 1) // LANES * LANES)
        _add_batch(voice, mix_buffer, batch)
        _advance(voice, batch)
        mix_buffer += 2 * batch
        count -= batch
    if count:
        _advance(voice, count)
        advance_ramp(voice.ramps, count)
        advance_ramp(voice.ramps + 1, count)


def saturate(out: ptr[short], mix_buffer: ptr[int], count: int) -> void:
    for n in range(2 * count):
        out[n] = clip_sample(shift_rounded(mix_buffer[n], MIX_BITS))


def _add_batch(voice: ptr[Voice], mix_buffer: ptr[int], count: int) -> void:
    left = declare(int[PADDED_BATCH])
    right = declare(int[PADDED_BATCH])
    _resample_side(left, voice, 0, count)
    if _side_count(voice) == 1:
        amplify(mix_buffer, left, left, voice.ramps, count)
    else:
        _resample_side(right, voice, 1, count)
        amplify(mix_buffer, left, right, voice.ramps, count)


def _resample_side(values: ptr[int], voice: ptr[Voice], side: int, count: int) -> void:
    """Compute `count` values, and meaningless ones after them up to a multiple of LANES."""
    decoded = declare(short[DECODED_FRAMES])
    current: ptr[short] = addr(decoded[RESAMPLER_RADIUS])
    fraction: uint32_t = cast(uint32_t, voice.position)
    needed: int = _frame_index(fraction + (count - 1) * voice.step) + 1 + RESAMPLER_RADIUS
    memcpy(decoded, _history(voice, side), 2 * RESAMPLER_RADIUS)
    _read_frames(current, voice, side, 0, needed)
    resample(values, current, fraction, voice.step, (count + LANES - 1) // LANES * LANES)


def _advance(voice: ptr[Voice], count: int) -> void:
    distance: int64_t = count * voice.step
    passed_frames: int = _frame_index(cast(uint32_t, voice.position) + distance)
    new_frames: int = min(passed_frames, RESAMPLER_RADIUS)
    kept_frames: int = RESAMPLER_RADIUS - new_frames
    for side in range(_side_count(voice)):
        history: ptr[short] = _history(voice, side)
        memmove(history, history + new_frames, 2 * kept_frames)
        _read_frames(history + kept_frames, voice, side, passed_frames - new_frames, new_frames)
    voice.position = _wrap_position(voice, voice.position + distance)


def _read_frames(
    dest: ptr[short], voice: ptr[Voice], side: int, offset: int64_t, count: int
) -> void:
    """Decode one side, from `offset` frames past the position. Loop, or pad with silence."""
    first: int = _frame_index(_wrap_position(voice, voice.position + (offset << 32)))
    while count and 0 <= first < voice.sound.frames:
        run_length: int = min(count, voice.sound.frames - first)
        decode(dest, addr(voice.sound), side, first, run_length)
        dest += run_length
        count -= run_length
        first = 0 if voice.looping else first + run_length
    memset(dest, 0, 2 * count)


@inline
def _wrap_position(voice: ptr[Voice], position: int64_t) -> int64_t:
    length: int64_t = cast(int64_t, voice.sound.frames) << 32
    return position % length if voice.looping and 0 < length <= position else position


@inline
def _frame_index(position: int64_t) -> int:
    return position >> 32


@inline
def _side_count(voice: ptr[Voice]) -> int:
    return min(voice.sound.channels, 2)


@inline
def _history(voice: ptr[Voice], side: int) -> ptr[short]:
    return addr(voice.history[side * RESAMPLER_RADIUS])
