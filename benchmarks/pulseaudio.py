"""This module runs a private PulseAudio server with null sinks, and records the default sink."""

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
        self._recording = bytearray()
        self._arrivals: list[tuple[float, int]] = []  # each read's time, and the frames so far

    @property
    def frames(self) -> int:
        """Return the number of frames that have been recorded."""
        return len(self._recording) // 4

    def recorded(self, first: int = 0) -> Frames:
        return np.frombuffer(self._recording[4 * first : 4 * self.frames], np.int16).reshape(-1, 2)

    def read_from(self, recorder: subprocess.Popen[bytes]) -> None:
        assert recorder.stdout
        while data := os.read(recorder.stdout.fileno(), 1 << 16):
            self._recording += data
            self._arrivals.append((time.monotonic(), self.frames))

    def delay_until_sound(self, since: float) -> float | None:
        """Return the seconds from `since`, a moment of silence, until sound was recorded."""
        first = max((frames for moment, frames in self._arrivals if moment <= since), default=0)
        audible_frames = np.flatnonzero(self.recorded(first).any(axis=1))
        arrival_times = (
            moment for moment, frames in self._arrivals if frames > first + audible_frames[0]
        )
        return next(arrival_times, time.monotonic()) - since if len(audible_frames) else None


@contextmanager
def private_server() -> Iterator[Server]:
    with tempfile.TemporaryDirectory() as scratch:
        modules = [
            f"module-null-sink sink_name=out rate={RATE} format=s16le",
            "module-null-sink sink_name=other sink_properties=device.description=Headphones",
            f"module-native-protocol-unix socket={scratch}/socket auth-anonymous=1",
        ]
        command = [
            "pulseaudio",
            "-n",
            "--exit-idle-time=-1",
            *(f"--load={module}" for module in modules),
        ]
        environment = {
            **os.environ,
            "HOME": scratch,
            "XDG_RUNTIME_DIR": scratch,
            "XDG_CONFIG_HOME": scratch,
        }
        with _running(command, environment) as process:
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
            with _running(command, environment | server.environment) as recorder:
                threading.Thread(target=server.read_from, args=[recorder], daemon=True).start()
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
