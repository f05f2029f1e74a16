"""Drives remote.c, and measures tones."""

import struct
import time

import numpy as np

from freedirect.api.dsound import interfaces as i
from freedirect.api.dsound.flags import DSBCAPS
from tests import rig

RATE = 48000
CONTROLS = DSBCAPS.CTRLVOLUME | DSBCAPS.CTRLPAN | DSBCAPS.CTRLFREQUENCY
_OBJECTS = {
    "sound": i.IDirectSound,
    "primary": i.IDirectSoundBuffer,
    "buffer": i.IDirectSoundBuffer,
    "source": i.IDirectSound3DBuffer,
    "listener": i.IDirectSound3DListener,
}
_ENCODINGS = {
    "u8": (1, 8, lambda x: np.round(128 * x + 128).astype(np.uint8)),
    "s16": (1, 16, lambda x: np.round(2**15 * x).astype("<i2")),
    "s24": (1, 24, lambda x: (2**31 * x).astype("<i4").reshape(-1, 1).view(np.uint8)[:, 1:]),
    "s32": (1, 32, lambda x: (2**31 * x).astype("<i4")),
    "float": (3, 32, lambda x: x.astype("<f4")),
}


def wave(hertz, rate=22050, *, height=0.5, frames=None):
    return height * np.sin(2 * np.pi * hertz * np.arange(frames or rate) / rate)


def tone_in(samples, rate=RATE):
    """The strongest tone's hertz and decibels, and the decibels of the largest error beside it."""
    times = np.arange(len(samples)) / rate
    spectrum = abs(np.fft.rfft(samples * np.hanning(len(samples)), 16 * len(samples)))
    hertz = spectrum.argmax() * rate / (16 * len(samples))
    for _ in range(4):
        angles = 2 * np.pi * hertz * times
        basis = np.stack([np.sin(angles), np.cos(angles)], axis=1)
        basis = np.hstack([basis, basis * times[:, None]])
        a, b, c, d = np.linalg.lstsq(basis, samples, rcond=None)[0]
        hertz += (a * d - b * c) / (2 * np.pi * (a * a + b * b) + 1e-30)
    error = abs(samples - basis[:, :2] @ (a, b)).max()
    return hertz, decibels(np.hypot(a, b) / 2**15), decibels(error / 2**15)


def decibels(gain):
    return 20 * np.log10(gain + 1e-12)


class Tape:
    """Has SDL write what is played to a file."""

    def __init__(self, folder):
        self._path = folder / "played.raw"
        self.environment = {"SDL_AUDIODRIVER": "disk", "SDL_DISKAUDIOFILE": f"Z:{self._path}"}

    def heard(self):
        return np.fromfile(self._path, np.int32).view(np.int16).reshape(-1, 2)


class Remote:
    """Without `heard`, it plays to a tape."""

    def __init__(self, programs, folder, *arguments, heard=None, **environment):
        self._folder = folder
        if not heard:
            tape = Tape(folder)
            heard, environment = tape.heard, tape.environment | environment
        self.heard = heard
        self.program = rig.Program(programs / "remote.exe", *arguments, **environment)

    def __enter__(self):
        self.program.expect("done")
        return self

    def __exit__(self, *_):
        with self.program:
            assert self.program.finish() == 0
            assert "Traceback" not in self.program.complaints()

    def say(self, line):
        print(line, file=self.program.process.stdin, flush=True)
        return self.program.expect("done")

    def result(self, target, method, *arguments):
        slot = [one.name for one in _OBJECTS[target].methods].index(method)
        words = [
            int.from_bytes(struct.pack("<f", one), "little")
            if isinstance(one, float)
            else one % 2**32
            for one in arguments
        ]
        return self.say(" ".join(map(str, ["call", list(_OBJECTS).index(target), slot, *words])))[0]

    def call(self, target, method, *arguments):
        assert self.result(target, method, *arguments) == 0

    def file(self, samples, rate=22050, encoding="s16", extensible=False):
        tag, bits, encode = _ENCODINGS[encoding]
        channels = 1 if samples.ndim == 1 else samples.shape[1]
        frame = channels * bits // 8
        head = struct.pack(
            "<HHIIHH", 0xFFFE if extensible else tag, channels, rate, rate * frame, frame, bits
        )
        guid = struct.pack("<H", tag) + bytes.fromhex("000000001000800000aa00389b71")
        # After a PCMWAVEFORMAT comes whatever comes.
        tail = struct.pack("<HHI", 22, bits, 0) + guid if extensible else b"\xcc" * 24
        (self._folder / "wave").write_bytes(head + tail + encode(samples).tobytes())
        return f"Z:{self._folder / 'wave'}"

    def loop(self, samples, *how, flags=CONTROLS, **more):
        self.say(f"make {flags} {self.file(samples, *how, **more)}")
        self.call("buffer", "Play", 0, 0, 1)

    def hear(self, seconds=0.25):
        """What is played from a moment after now."""
        first = len(self.heard()) + RATE // 8
        last = first + int(seconds * RATE)
        deadline = time.monotonic() + 20
        while len(heard := self.heard()) < last:
            assert time.monotonic() < deadline, "nothing is being played"
            time.sleep(0.05)
        return heard[first:last].astype(float)

    def levels(self):
        """Left and right, in decibels from a tone of half height."""
        return [tone_in(side)[1] - decibels(0.5) for side in self.hear().T]

    def pitch(self):
        return tone_in(self.hear().sum(axis=1))[0]
