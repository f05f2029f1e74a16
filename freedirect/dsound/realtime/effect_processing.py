"""This module runs a buffer's effects over each frame once, just before the mixer needs it."""

import cython
from cython import cast, declare, inline, int, p_void, void
from cython import pointer as ptr
from cython.cimports.c_api import BYTE, HANDLE, RESAMPLER_RADIUS, BufferState
from cython.cimports.freedirect.dsound.realtime.effect_processing import Discontinuity, Process
from cython.cimports.libc.string import memcpy

# These are vtable slots of IMediaObjectInPlace and of IMediaObject.
PROCESS = declare(cython.const[int], 3)
DISCONTINUITY = declare(cython.const[int], 17)


def restart_effects(buffer: ptr[BufferState]) -> void:
    for index in range(buffer.effect_count):
        effect: HANDLE = buffer.effects[index].media_object
        cast(Discontinuity, _vtable_entry(effect, DISCONTINUITY))(effect, 0)


def apply_effects(buffer: ptr[BufferState]) -> void:
    """Process the frames that the next block needs, including the resampler's look-ahead."""
    frames: int = buffer.voice.sound.frames
    size: int = buffer.ring.frame_size
    first: int = buffer.block_start >> 32
    block_frames: int = ((buffer.block_start + buffer.block_span) >> 32) - first
    needed_frames: int = min(
        block_frames + RESAMPLER_RADIUS + 1, frames if buffer.voice.looping else frames - first
    )
    while buffer.processed_frames < needed_frames:
        frame: int = (first + buffer.processed_frames) % frames
        count: int = min(needed_frames - buffer.processed_frames, frames - frame)
        samples: ptr[BYTE] = buffer.voice.sound.samples + frame * size
        memcpy(samples, buffer.ring.samples + frame * size, count * size)
        for index in range(buffer.effect_count):
            effect: HANDLE = buffer.effects[index].in_place
            cast(Process, _vtable_entry(effect, PROCESS))(effect, count * size, samples, 0, 0)
        buffer.processed_frames += count
    buffer.processed_frames = max(buffer.processed_frames - block_frames, 0)


@inline
def _vtable_entry(interface: HANDLE, slot: int) -> p_void:
    return cast(ptr[ptr[p_void]], interface)[0][slot]
