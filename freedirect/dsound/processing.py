"""Runs a buffer's effects over each frame once, just before the mixer needs it."""

import cython
from cython.cimports.libc.string import memcpy
from cython.cimports.table import BYTE, FRAMES_AROUND, HANDLE, BufferState

# Slots of IMediaObjectInPlace and of IMediaObject.
PROCESS = cython.declare(cython.const[cython.int], 3)
DISCONTINUITY = cython.declare(cython.const[cython.int], 17)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def restart_effects(buffer: cython.pointer[BufferState]) -> cython.void:
    for index in range(buffer.effect_count):
        effect: HANDLE = buffer.effects[index].media_object
        cython.cast(Discontinuity, _method(effect, DISCONTINUITY))(effect, 0)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def apply_effects(buffer: cython.pointer[BufferState]) -> cython.void:
    """For the block that is about to be mixed."""
    frames: cython.int = buffer.voice.sound.frames
    size: cython.int = buffer.ring.frame_size
    first: cython.int = buffer.start >> 32
    passing: cython.int = ((buffer.start + buffer.span) >> 32) - first
    wanted: cython.int = min(
        passing + FRAMES_AROUND + 1,
        frames if buffer.voice.looping else frames - first,
    )
    while buffer.processed < wanted:
        frame: cython.int = (first + buffer.processed) % frames
        count: cython.int = min(wanted - buffer.processed, frames - frame)
        samples: cython.pointer[BYTE] = buffer.voice.sound.samples + frame * size
        memcpy(samples, buffer.ring.samples + frame * size, count * size)
        for index in range(buffer.effect_count):
            effect: HANDLE = buffer.effects[index].in_place
            cython.cast(Process, _method(effect, PROCESS))(effect, count * size, samples, 0, 0)
        buffer.processed += count
    buffer.processed = max(buffer.processed - passing, 0)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _method(interface: HANDLE, slot: cython.int) -> cython.p_void:
    return cython.cast(cython.pointer[cython.pointer[cython.p_void]], interface)[0][slot]
