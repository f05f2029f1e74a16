"""This module lets Python call the compiled mixer. conftest.py compiles both for the host."""

import cython
import numpy as np
from cython.cimports.freedirect.mixer import voices
from cython.cimports.freedirect.mixer.fixed_point import MIX_BITS
from cython.cimports.table import BYTE, Sound, Voice


@cython.cfunc
def data_pointer(values) -> cython.p_void:
    return cython.cast(cython.p_void, cython.cast(cython.size_t, values.ctypes.data))


def prepare():
    voices.prepare_mixer()


def saturate(mix_buffer):
    out = np.empty(mix_buffer.shape, np.int16)
    dest = cython.cast(cython.p_short, data_pointer(out))
    voices.saturate(dest, cython.cast(cython.p_int, data_pointer(mix_buffer)), len(mix_buffer))
    return out


@cython.cclass
class Player:
    """This class wraps a voice. The first two axes of its samples are frames and channels."""

    voice: Voice
    samples: object

    def __init__(self, samples, sample_type, step, looping=False, gains=(1, 1), start=0):
        self.samples = samples
        first = cython.cast(cython.pointer[BYTE], data_pointer(samples))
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
        voices.seek(cython.address(self.voice), frame)

    def skip(self, count):
        voices.mix(cython.address(self.voice), cython.NULL, count)

    def add_to(self, mix_buffer):
        dest = cython.cast(cython.p_int, data_pointer(mix_buffer))
        voices.mix(cython.address(self.voice), dest, len(mix_buffer))

    def play(self, count):
        """Return `count` stereo frames on the scale of 16-bit samples, not rounded or clipped."""
        mix_buffer = np.zeros((count, 2), np.int32)
        for start in range(0, count, 2048):
            self.add_to(mix_buffer[start : start + 2048])
        return mix_buffer / (1 << MIX_BITS)
