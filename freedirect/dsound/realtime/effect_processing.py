"""This module runs a buffer's effects over each frame once, just before the mixer needs it."""

import cython
from cython.cimports.libc.string import memcpy
from cython.cimports.table import BYTE, HANDLE, RESAMPLER_RADIUS, BufferState

# These are vtable slots of IMediaObjectInPlace and of IMediaObject.
PROCESS = cython.declare(cython.const[cython.int], 3)
DISCONTINUITY = cython.declare(cython.const[cython.int], 17)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def restart_effects(buffer: cython.pointer[BufferState]) -> cython.void:
    for index in range(buffer.effect_count):
        effect: HANDLE = buffer.effects[index].media_object
        cython.cast(Discontinuity, _vtable_entry(effect, DISCONTINUITY))(effect, 0)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def apply_effects(buffer: cython.pointer[BufferState]) -> cython.void:
    """Process the frames that the next block needs, including the resampler's look-ahead."""
    frames: cython.int = buffer.voice.sound.frames
    size: cython.int = buffer.ring.frame_size
    first: cython.int = buffer.block_start >> 32
    block_frames: cython.int = ((buffer.block_start + buffer.block_span) >> 32) - first
    needed_frames: cython.int = min(
        block_frames + RESAMPLER_RADIUS + 1,
        frames if buffer.voice.looping else frames - first,
    )
    while buffer.processed_frames < needed_frames:
        frame: cython.int = (first + buffer.processed_frames) % frames
        count: cython.int = min(needed_frames - buffer.processed_frames, frames - frame)
        samples: cython.pointer[BYTE] = buffer.voice.sound.samples + frame * size
        memcpy(samples, buffer.ring.samples + frame * size, count * size)
        for index in range(buffer.effect_count):
            effect: HANDLE = buffer.effects[index].in_place
            cython.cast(Process, _vtable_entry(effect, PROCESS))(
                effect, count * size, samples, 0, 0
            )
        buffer.processed_frames += count
    buffer.processed_frames = max(buffer.processed_frames - block_frames, 0)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _vtable_entry(interface: HANDLE, slot: cython.int) -> cython.p_void:
    return cython.cast(cython.pointer[cython.pointer[cython.p_void]], interface)[0][slot]
