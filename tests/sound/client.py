"""This module runs client.c, and sends it the DirectSound calls that a test wants to make."""

import struct
import time

import numpy as np

from freedirect.api.dsound import interfaces as i
from freedirect.api.dsound.flags import DSBCAPS
from tests import rig
from tests.sound.signals import RATE, decibels, measure_tone

CONTROLS = DSBCAPS.CTRLVOLUME | DSBCAPS.CTRLPAN | DSBCAPS.CTRLFREQUENCY
# These are in the order of `objects` in client.c.
_OBJECTS = {
    "sound": i.IDirectSound,
    "primary": i.IDirectSoundBuffer,
    "buffer": i.IDirectSoundBuffer,
    "source": i.IDirectSound3DBuffer,
    "listener": i.IDirectSound3DListener,
}
# Each encoding has a format tag, the bits of a sample, and a conversion from floats.
_ENCODINGS = {
    "u8": (1, 8, lambda x: np.round(128 * x + 128).astype(np.uint8)),
    "s16": (1, 16, lambda x: np.round(2**15 * x).astype("<i2")),
    "s24": (1, 24, lambda x: (2**31 * x).astype("<i4").reshape(-1, 1).view(np.uint8)[:, 1:]),
    "s32": (1, 32, lambda x: (2**31 * x).astype("<i4")),
    "float": (3, 32, lambda x: x.astype("<f4")),
}


class OutputFile:
    """A file to which SDL's disk driver writes the output of a program with `environment`."""

    def __init__(self, folder):
        self._path = folder / "played.raw"
        self.environment = {"SDL_AUDIODRIVER": "disk", "SDL_DISKAUDIOFILE": f"Z:{self._path}"}

    def recorded(self):
        """Return the complete stereo frames that have been written so far."""
        return np.fromfile(self._path, np.int32).view(np.int16).reshape(-1, 2)


class SoundClient:
    """A running client.c. It plays to an `OutputFile`, unless `recorded` returns its output."""

    def __init__(self, programs, folder, *arguments, recorded=None, **environment):
        self._folder = folder
        if not recorded:
            output = OutputFile(folder)
            recorded, environment = output.recorded, output.environment | environment
        self.recorded = recorded
        self.program = rig.Program(programs / "sound_client.exe", *arguments, **environment)

    def __enter__(self):
        self.program.expect("done")
        return self

    def __exit__(self, *_):
        with self.program:
            assert self.program.finish() == 0
            assert "Traceback" not in self.program.logged_errors()

    def send(self, command):
        """Run one of client.c's commands, and return the numbers in its reply."""
        print(command, file=self.program.process.stdin, flush=True)
        return self.program.expect("done")

    def hresult_of(self, target, method, *arguments):
        slot = [declared.name for declared in _OBJECTS[target].methods].index(method)
        dwords = [
            int.from_bytes(struct.pack("<f", argument), "little")
            if isinstance(argument, float)
            else argument % 2**32
            for argument in arguments
        ]
        command = ["call", list(_OBJECTS).index(target), slot, *dwords]
        return self.send(" ".join(map(str, command)))[0]

    def call(self, target, method, *arguments):
        assert self.hresult_of(target, method, *arguments) == 0

    def write_sound_file(self, samples, rate=22050, encoding="s16", extensible=False):
        """Write the samples in the form that client.c reads, and return the file's Windows path."""
        tag, bits, encode = _ENCODINGS[encoding]
        channels = 1 if samples.ndim == 1 else samples.shape[1]
        frame_size = channels * bits // 8
        declared_tag = 0xFFFE if extensible else tag
        header = struct.pack(
            "<HHIIHH", declared_tag, channels, rate, rate * frame_size, frame_size, bits
        )
        guid = struct.pack("<H", tag) + bytes.fromhex("000000001000800000aa00389b71")
        # A PCMWAVEFORMAT has no cbSize, so the bytes after it are garbage.
        extension = struct.pack("<HHI", 22, bits, 0) + guid if extensible else b"\xcc" * 24
        (self._folder / "wave").write_bytes(header + extension + encode(samples).tobytes())
        return f"Z:{self._folder / 'wave'}"

    def create_buffer(self, samples, *sound_format, flags=0):
        self.send(f"create {flags} {self.write_sound_file(samples, *sound_format)}")

    def play_looping(self, samples, *sound_format, flags=CONTROLS):
        self.create_buffer(samples, *sound_format, flags=flags)
        self.call("buffer", "Play", 0, 0, 1)

    def capture(self):
        """Capture one second from the microphone, at 22,050 Hz in 16-bit mono."""
        self.send(f"capture Z:{self._folder / 'captured'}")
        return np.fromfile(self._folder / "captured", np.int16)

    def listen(self, seconds=0.25):
        """Return the coming output, after skipping enough for earlier calls to take effect."""
        first = len(self.recorded()) + RATE // 8
        last = first + int(seconds * RATE)
        deadline = time.monotonic() + 20
        while len(output := self.recorded()) < last:
            assert time.monotonic() < deadline, "nothing is being played"
            time.sleep(0.05)
        return output[first:last].astype(float)

    def levels(self):
        """Return the left and right levels, in decibels relative to an amplitude of 0.5."""
        return [measure_tone(side)[1] - decibels(0.5) for side in self.listen().T]

    def pitch(self):
        return measure_tone(self.listen().sum(axis=1))[0]
