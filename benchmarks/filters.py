"""This benchmark times each scaling filter at desktop size, and its cost to the game's thread."""

import statistics
import tempfile
from pathlib import Path

from benchmarks import PROGRAMS
from benchmarks.dll_under_test import DllUnderTest
from freedirect.settings import Settings
from shim import project_file
from shim.build import bundle, compiler
from shim.install import installer

ROUNDS = 3


def main() -> None:
    sources = [PROGRAMS / "filters.c", project_file("samples") / "sample.c"]
    times: dict[str, list[list[float]]] = {name: [] for name in vars(Settings)["filter"].words}
    with tempfile.TemporaryDirectory() as temporary:
        ours = DllUnderTest("", compiler.windows_program(sources, Path(temporary) / "filters.exe"))
        installer.install(bundle.build(), Path(temporary))
        for _ in range(ROUNDS):
            for name, rounds in times.items():
                output = ours.output("", FREE_DIRECT_FILTER=name, FREE_DIRECT_SCALING="stretch")
                rounds.append([float(number) for number in output.split()])
    print("| Filter | Showing a frame, ms | The game's frame, ms |\n| --- | --: | --: |")
    for name, rounds in times.items():
        presenting, drawing = map(statistics.median, zip(*rounds, strict=True))
        print(f"| {name} | {presenting:.1f} | {drawing:.2f} |")


if __name__ == "__main__":
    main()
