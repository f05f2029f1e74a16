"""Measures how evenly flips return at 60 Hz, and what the DLL costs in memory and on disk."""

import statistics
import tempfile
from pathlib import Path

from benchmarks.contender import Contender
from shim import project_file
from shim.build import bundle, compiler
from shim.install import installer

PERIOD = 1e6 / 60
ON_TIME = 2000  # microseconds


def main() -> None:
    sources = [Path(__file__).with_suffix(".c"), project_file("samples") / "sample.c"]
    # As the period's linkers gave. Wine commits each thread's whole stack.
    sources.append(Path("-Wl,--stack,1048576"))
    built = bundle.build()
    with tempfile.TemporaryDirectory() as scratch:
        ours = Contender("", compiler.windows_program(sources, Path(scratch) / "pacing.exe"))
        installer.install(built, Path(scratch))
        own, mapped, *moments = map(float, ours.output("").split())
    errors = sorted(_errors(moments))
    print(f"Within 2 ms of their time: {sum(one <= ON_TIME for one in errors) / len(errors):.1%}")
    print(f"Median {statistics.median(errors) / 1000:.2f} ms, worst {errors[-1] / 1000:.1f} ms")
    print(
        f"Memory beyond the surfaces: {own / 1024:.1f} MB, and {mapped / 1024:.1f} MB of programs"
    )
    print(f"Folder: {sum(path.stat().st_size for path in built.rglob('*')) / 2**20:.1f} MB")


def _errors(moments: list[float]) -> list[float]:
    """From the nearest beat. A frame that has missed a beat is a whole period late."""
    phase = moments[0]
    for _ in range(3):
        phase += statistics.median(
            (one - phase + PERIOD / 2) % PERIOD - PERIOD / 2 for one in moments
        )
    beats = [round((one - phase) / PERIOD) for one in moments]
    return [
        abs(one - phase - (before + 1) * PERIOD)
        for one, before in zip(moments[1:], beats, strict=False)
    ]


if __name__ == "__main__":
    main()
