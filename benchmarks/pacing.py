"""This benchmark measures how evenly flips return at 60 Hz, and the memory and disk space used."""

import statistics
import tempfile
from pathlib import Path

from benchmarks import PROGRAMS
from benchmarks.dll_under_test import DllUnderTest
from shim import project_file
from shim.build import bundle, compiler
from shim.install import installer

# These times are in microseconds.
PERIOD = 1e6 / 60
TOLERANCE = 2000


def main() -> None:
    sources = [PROGRAMS / "pacing.c", project_file("samples") / "sample.c"]
    # Use the stack size that old linkers chose, because Wine commits each thread's whole stack.
    sources.append(Path("-Wl,--stack,1048576"))
    built = bundle.build()
    with tempfile.TemporaryDirectory() as temporary:
        ours = DllUnderTest("", compiler.windows_program(sources, Path(temporary) / "pacing.exe"))
        installer.install(built, Path(temporary))
        private_kb, image_kb, *flip_times = map(float, ours.output("").split())
    errors = sorted(_timing_errors(flip_times))
    on_time = sum(error <= TOLERANCE for error in errors) / len(errors)
    private, image = private_kb / 1024, image_kb / 1024
    print(f"Within 2 ms of their time: {on_time:.1%}")
    print(f"Median {statistics.median(errors) / 1000:.2f} ms, worst {errors[-1] / 1000:.1f} ms")
    print(f"Memory beyond the surfaces: {private:.1f} MB, and {image:.1f} MB of programs")
    print(f"Folder: {sum(path.stat().st_size for path in built.rglob('*')) / 2**20:.1f} MB")


def _timing_errors(flip_times: list[float]) -> list[float]:
    """Return each flip's distance from the vertical blank that follows the previous flip's.

    So a frame that misses its vertical blank is a whole period late.
    """
    phase = flip_times[0]
    for _ in range(3):
        phase += statistics.median(
            (time - phase + PERIOD / 2) % PERIOD - PERIOD / 2 for time in flip_times
        )
    vblanks = [round((time - phase) / PERIOD) for time in flip_times]
    return [
        abs(time - phase - (previous_vblank + 1) * PERIOD)
        for time, previous_vblank in zip(flip_times[1:], vblanks, strict=False)
    ]


if __name__ == "__main__":
    main()
