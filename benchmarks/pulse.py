"""A PulseAudio server of our own, whose only output is silent and can be recorded."""

import os
import subprocess
import tempfile
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from shim import UserError

RATE = 48000
Frames = NDArray[np.int16]


class Server:
    def __init__(self, folder: Path, process: subprocess.Popen[bytes]) -> None:
        self.process = process
        self.environment = {"PULSE_SERVER": f"unix:{folder}/socket"}
        self._heard = bytearray()
        self.arrivals: list[tuple[float, int]] = []  # when how many frames had come

    @property
    def frames(self) -> int:
        return len(self._heard) // 4

    def heard(self, first: int = 0) -> Frames:
        return np.frombuffer(self._heard[4 * first : 4 * self.frames], np.int16).reshape(-1, 2)

    def listen(self, recorder: subprocess.Popen[bytes]) -> None:
        assert recorder.stdout
        while data := os.read(recorder.stdout.fileno(), 1 << 16):
            self._heard += data
            self.arrivals.append((time.monotonic(), self.frames))

    def delay_of_sound(self, since: float) -> float | None:
        """Seconds until the first sound came, counting from when we had silence."""
        first = max((frames for moment, frames in self.arrivals if moment <= since), default=0)
        sounding = np.flatnonzero(self.heard(first).any(axis=1))
        came = (moment for moment, frames in self.arrivals if frames > first + sounding[0])
        return next(came, time.monotonic()) - since if len(sounding) else None


@contextmanager
def serving() -> Iterator[Server]:
    with tempfile.TemporaryDirectory() as scratch:
        modules = [
            f"module-null-sink sink_name=out rate={RATE} format=s16le",
            "module-null-sink sink_name=other sink_properties=device.description=Headphones",
            f"module-native-protocol-unix socket={scratch}/socket auth-anonymous=1",
        ]
        command = ["pulseaudio", "-n", "--exit-idle-time=-1", *(f"--load={one}" for one in modules)]
        private = {
            **os.environ,
            "HOME": scratch,
            "XDG_RUNTIME_DIR": scratch,
            "XDG_CONFIG_HOME": scratch,
        }
        with _running(command, private) as process:
            server = Server(Path(scratch), process)
            while not Path(scratch, "socket").exists():
                if process.poll() is not None:
                    raise UserError("PulseAudio did not start.")
                time.sleep(0.02)
            command = [
                "parec",
                "-d",
                "out.monitor",
                "--format=s16le",
                f"--rate={RATE}",
                "--latency-msec=4",
            ]
            with _running(command, private | server.environment) as recorder:
                threading.Thread(target=server.listen, args=[recorder], daemon=True).start()
                while not server.frames and recorder.poll() is None:
                    time.sleep(0.02)
                yield server


@contextmanager
def _running(command: list[str], environment: dict[str, str]) -> Iterator[subprocess.Popen[bytes]]:
    process = subprocess.Popen(
        command, env=environment, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL
    )
    try:
        yield process
    finally:
        process.terminate()
        process.wait()
