"""Times the mixer, its latency and its methods, on freedirect and on Wine's dsound."""

import math
import os
import statistics
import subprocess
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from benchmarks import pulse
from benchmarks.contender import Contender, processor_seconds
from shim import project_file
from shim.build import bundle, compiler
from shim.install import installer

VOICES = (1, 32, 256)
SECONDS = 3
ROUNDS = 3


def main() -> None:
    samples = project_file("samples")
    sources = [Path(__file__).with_name("voices.c"), samples / "notes.c", samples / "sample.c"]
    with tempfile.TemporaryDirectory() as scratch, pulse.serving() as server:
        os.environ |= server.environment
        program = compiler.windows_program(sources, Path(scratch) / "voices.exe")
        installer.install(bundle.build(), Path(scratch))
        both = [Contender("freedirect", program), Contender("Wine", program, native=False)]

        print("| Voices | freedirect | of real time | Wine | of real time | Wine / ours |")
        print("| --: " * 6 + "|")
        for count in VOICES:
            (ours, our_share), (wines, wines_share) = (_mix(one, count, server) for one in both)
            cells = f"{ours:.2f} | {our_share:.1%} | {wines:.2f} | {wines_share:.1%}"
            print(f"| {count} | {cells} | {wines / ours:.1f} |".replace("inf", "-"))

        delays = [f"{one.name} {1000 * _latency(one, server):.0f} ms" for one in both]
        print(f"\nFrom Play to the recorder: {', '.join(delays)}.\n")

        print("| Microseconds | freedirect | Wine | Wine / ours |\n| --- | --: | --: | --: |")
        our_calls, wines_calls = map(_calls, both)
        for name, ours in our_calls.items():
            wines = wines_calls[name]
            print(f"| {name} | {ours:.1f} | {wines:.1f} | {wines / ours:.2f} |")


def _mix(contender: Contender, voices: int, server: pulse.Server) -> tuple[float, float]:
    """Processor seconds for each second of sound that came, and how much of the time it came."""
    with _started(contender, voices) as process:
        _tell(process, "play", wait=False)
        time.sleep(3)
        rounds = []
        for _ in range(ROUNDS):
            first, before = server.frames, processor_seconds(process.pid)
            time.sleep(SECONDS)
            sounding = server.heard(first).any(axis=1)
            spent = processor_seconds(process.pid) - before
            cost = spent * pulse.RATE / sounding.sum() if sounding.any() else math.inf
            rounds.append((cost, sounding.mean()))
    costs, shares = zip(*rounds, strict=True)
    return statistics.median(costs), statistics.median(shares)


def _latency(contender: Contender, server: pulse.Server) -> float:
    delays = []
    with _started(contender, 1) as process:
        for attempt in range(15):
            time.sleep(0.3 + attempt / 1500)
            since = time.monotonic()
            _tell(process, "play")
            time.sleep(0.3)
            delays.append(server.delay_of_sound(since) or 0.3)
            _tell(process, "stop")
    return statistics.median(delays)


def _calls(contender: Contender) -> dict[str, float]:
    lines = [line.split("\t") for line in contender.output("calls").splitlines() if "\t" in line]
    return {name: float(microseconds) for name, microseconds in lines}


@contextmanager
def _started(contender: Contender, voices: int) -> Iterator[subprocess.Popen[str]]:
    with contender.start(str(voices)) as process:
        assert process.stdout
        process.stdout.readline()
        yield process


def _tell(process: subprocess.Popen[str], word: str, *, wait: bool = True) -> None:
    assert process.stdin and process.stdout
    print(word, file=process.stdin, flush=True)
    if wait:
        process.stdout.readline()


if __name__ == "__main__":
    main()
