"""This module lets Python call the compiled mixer. conftest.py compiles both for the host."""

import cython
import numpy as np
from cython import NULL, cast, p_int, p_short, p_void, size_t
from cython import address as addr
from cython import pointer as ptr
from cython.cimports.c_api import BYTE, Sound, Voice
from cython.cimports.freedirect.mixer import voices
from cython.cimports.freedirect.mixer.fixed_point import MIX_BITS
from cython.cimports.libc.string import memset


@cython.cfunc
def data_pointer(values) -> p_void:
    return cast(p_void, cast(size_t, values.ctypes.data))


@cython.ccall
def prepare():
    voices.prepare_mixer()


@cython.ccall
def saturate(mix_buffer):
    out = np.empty(mix_buffer.shape, np.int16)
    dest = cast(p_short, data_pointer(out))
    voices.saturate(dest, cast(p_int, data_pointer(mix_buffer)), len(mix_buffer))
    return out


@cython.cclass
class Player:
    """This class wraps a voice. The first two axes of its samples are frames and channels."""

    voice: Voice
    samples: object

    def __init__(self, samples, sample_type, step, looping=False, gains=(1, 1), start=0):
        self.samples = samples
        first = cast(ptr[BYTE], data_pointer(samples))
        self.voice.sound = Sound(first, samples.shape[0], samples.shape[1], sample_type)
        self.set_step(step)
        self.set_looping(looping)
        self.set_gains(*gains)
        self.seek(start)

    @property
    def position(self):
        return self.voice.position

    def set_step(self, step):
        self.voice.step = step

    def set_looping(self, looping):
        self.voice.looping = looping

    def set_gains(self, left, right):
        self.voice.left, self.voice.right = left, right

    def seek(self, frame):
        voices.seek(addr(self.voice), frame)

    def skip(self, count):
        voices.mix(addr(self.voice), NULL, count)

    def add_to(self, mix_buffer):
        dest = cast(p_int, data_pointer(mix_buffer))
        voices.mix(addr(self.voice), dest, len(mix_buffer))

    def play(self, count):
        """Return `count` stereo frames on the scale of 16-bit samples, not rounded or clipped."""
        mix_buffer = np.zeros((count, 2), np.int32)
        for start in range(0, count, 2048):
            self.add_to(mix_buffer[start : start + 2048])
        return mix_buffer / (1 << MIX_BITS)


@cython.ccall
def render(players: list, block, times: cython.int):
    """Mix the players into a block of 16-bit stereo, as the device's callback does."""
    mix_buffer = cython.declare(cython.int[2 * 2048])
    frames: cython.int = min(len(block), 2048)
    out = cast(p_short, data_pointer(block))
    player: Player
    for _ in range(times):
        memset(mix_buffer, 0, 2 * frames * cython.sizeof(cython.int))
        for player in players:
            voices.mix(addr(player.voice), mix_buffer, frames)
        voices.saturate(out, mix_buffer, frames)
