"""This benchmark measures mixing, latency, cursors, capture and calls, on freedirect and Wine."""

import math
import os
import statistics
import subprocess
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import numpy as np

from benchmarks import PROGRAMS, pulseaudio
from benchmarks.dll_under_test import DllUnderTest, processor_seconds
from shim import project_file
from shim.build import bundle, compiler
from shim.install import installer

VOICES = (1, 32, 256)
SECONDS = 3
ROUNDS = 3


def main() -> None:
    samples = project_file("samples")
    sources = [PROGRAMS / "voices.c", samples / "notes.c", samples / "sample.c"]
    with tempfile.TemporaryDirectory() as temporary, pulseaudio.private_server() as server:
        os.environ |= server.environment
        program = compiler.windows_program(sources, Path(temporary) / "voices.exe")
        installer.install(bundle.build(), Path(temporary))
        dlls = [DllUnderTest("freedirect", program), DllUnderTest("Wine", program, native=False)]

        print("| Voices | freedirect | of real time | Wine | of real time | Wine / ours |")
        print("| --: " * 6 + "|")
        for count in VOICES:
            (ours, our_share), (wine, wine_share) = (
                _mixing_cost(dll, count, server) for dll in dlls
            )
            cells = f"{ours:.2f} | {our_share:.1%} | {wine:.2f} | {wine_share:.1%}"
            print(f"| {count} | {cells} | {wine / ours:.1f} |".replace("inf", "-"))

        delays = [f"{dll.name} {1000 * _latency(dll, server):.0f} ms" for dll in dlls]
        print(f"\nFrom Play to the recorder: {', '.join(delays)}.")
        cursors = [f"{dll.name} {_cursor_pace(dll)}" for dll in dlls]
        print(f"The play cursor's speed and median step: {', '.join(cursors)}.")
        captures = [f"{dll.name} {_capture_share(dll):.1%}" for dll in dlls]
        print(f"Captured without gaps: {', '.join(captures)}.\n")

        print("| Microseconds | freedirect | Wine | Wine / ours |\n| --- | --: | --: | --: |")
        our_calls, wine_calls = map(_call_times, dlls)
        for name, ours in our_calls.items():
            wine = wine_calls[name]
            print(f"| {name} | {ours:.1f} | {wine:.1f} | {wine / ours:.2f} |")


def _mixing_cost(dll: DllUnderTest, voices: int, server: pulseaudio.Server) -> tuple[float, float]:
    """Return the CPU seconds per second of recorded sound, and the share of time with sound."""
    with _running_voices(dll, voices) as process:
        _send(process, "play", wait=False)
        time.sleep(3)
        rounds = []
        for _ in range(ROUNDS):
            first, before = server.frames, processor_seconds(process.pid)
            time.sleep(SECONDS)
            is_audible = server.recorded(first).any(axis=1)
            spent = processor_seconds(process.pid) - before
            cost = spent * pulseaudio.RATE / is_audible.sum() if is_audible.any() else math.inf
            rounds.append((cost, is_audible.mean()))
    costs, shares = zip(*rounds, strict=True)
    return statistics.median(costs), statistics.median(shares)


def _latency(dll: DllUnderTest, server: pulseaudio.Server) -> float:
    delays = []
    with _running_voices(dll, 1) as process:
        for attempt in range(15):
            time.sleep(0.3 + attempt / 1500)
            since = time.monotonic()
            _send(process, "play")
            time.sleep(0.3)
            delays.append(server.delay_until_sound(since) or 0.3)
            _send(process, "stop")
    return statistics.median(delays)


def _cursor_pace(dll: DllUnderTest) -> str:
    """Describe the play cursor's speed as a share of real time, and its step when polled."""
    times, positions = np.loadtxt(dll.output("cursor").splitlines(), unpack=True)
    speed = (positions[-1] - positions[0]) / (times[-1] - times[0])
    return f"{speed:.1%} and {np.median(np.diff(np.unique(positions))):.1f} ms"


def _capture_share(dll: DllUnderTest) -> float:
    """Return the share of captured samples that are not silent, while a voice plays."""
    return float(dll.output("capture"))


def _call_times(dll: DllUnderTest) -> dict[str, float]:
    lines = [line.split("\t") for line in dll.output("calls").splitlines() if "\t" in line]
    return {name: float(microseconds) for name, microseconds in lines}


@contextmanager
def _running_voices(dll: DllUnderTest, voices: int) -> Iterator[subprocess.Popen[str]]:
    with dll.start(str(voices)) as process:
        assert process.stdout
        process.stdout.readline()
        yield process


def _send(process: subprocess.Popen[str], command: str, *, wait: bool = True) -> None:
    assert process.stdin and process.stdout
    print(command, file=process.stdin, flush=True)
    if wait:
        process.stdout.readline()


if __name__ == "__main__":
    main()
