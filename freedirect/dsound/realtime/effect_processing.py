"""This module runs a buffer's effects over each sample frame once, just before it is mixed."""

import cython
from cython import cast, declare, inline, int, p_void, void
from cython import pointer as ptr
from cython.cimports.c_api import BYTE, RESAMPLER_RADIUS, UINT_PTR, BufferState
from cython.cimports.freedirect.dsound.realtime.effect_processing import Discontinuity, Process
from cython.cimports.libc.string import memcpy

# These are vtable slots of IMediaObjectInPlace and of IMediaObject.
PROCESS = declare(cython.const[int], 3)
DISCONTINUITY = declare(cython.const[int], 17)


def restart_effects(buffer: ptr[BufferState]) -> void:
    for index in range(buffer.effect_count):
        effect: UINT_PTR = buffer.effects[index].media_object
        cast(Discontinuity, _vtable_entry(effect, DISCONTINUITY))(effect, 0)


def apply_effects(buffer: ptr[BufferState]) -> void:
    """Process the frames that the next block needs, including the resampler's look-ahead."""
    length: int = buffer.voice.sound.frames  # in frames
    frame_size: int = buffer.ring.frame_size
    first: int = buffer.block_start >> 32  # positions have 32 bits of fraction
    block_frames: int = ((buffer.block_start + buffer.block_span) >> 32) - first
    needed_frames: int = min(
        block_frames + RESAMPLER_RADIUS + 1, length if buffer.voice.looping else length - first
    )
    while buffer.processed_frames < needed_frames:
        frame: int = (first + buffer.processed_frames) % length
        count: int = min(needed_frames - buffer.processed_frames, length - frame)
        samples: ptr[BYTE] = buffer.voice.sound.samples + frame * frame_size
        memcpy(samples, buffer.ring.samples + frame * frame_size, count * frame_size)
        for index in range(buffer.effect_count):
            effect: UINT_PTR = buffer.effects[index].in_place
            cast(Process, _vtable_entry(effect, PROCESS))(effect, count * frame_size, samples, 0, 0)
        buffer.processed_frames += count
    buffer.processed_frames = max(buffer.processed_frames - block_frames, 0)


@inline
def _vtable_entry(interface: UINT_PTR, slot: int) -> p_void:
    return cast(ptr[ptr[p_void]], interface)[0][slot]
