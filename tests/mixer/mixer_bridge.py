"""Lets Python call the compiled mixer. conftest.py compiles both for the host."""

import cython
import numpy as np
from cython.cimports.freedirect.mixer import voices
from cython.cimports.freedirect.mixer.levels import SUM_BITS
from cython.cimports.table import BYTE, Sound, Voice


@cython.cfunc
def address(array) -> cython.p_void:
    return cython.cast(cython.p_void, cython.cast(cython.size_t, array.ctypes.data))


def prepare():
    voices.prepare_mixer()


def saturate(sums):
    out = np.empty(sums.shape, np.int16)
    to = cython.cast(cython.p_short, address(out))
    voices.saturate(to, cython.cast(cython.p_int, address(sums)), len(sums))
    return out


@cython.cclass
class Player:
    """A voice. The first two axes of its samples are frames and channels."""

    voice: Voice
    samples: object

    def __init__(self, samples, kind, step, looping=False, gains=(1, 1), start=0):
        self.samples = samples
        first = cython.cast(cython.pointer[BYTE], address(samples))
        self.voice.sound = Sound(first, samples.shape[0], samples.shape[1], kind)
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

    def add_to(self, sums):
        voices.mix(cython.address(self.voice), cython.cast(cython.p_int, address(sums)), len(sums))

    def play(self, count):
        """Stereo frames, in the units of a 16-bit sample, but neither rounded nor clipped."""
        sums = np.zeros((count, 2), np.int32)
        for start in range(0, count, 2048):
            self.add_to(sums[start : start + 2048])
        return sums / (1 << SUM_BITS)
