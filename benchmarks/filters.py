"""Times each filter from 640x480 to the whole desktop, and what it costs the game's own thread."""

import statistics
import tempfile
from pathlib import Path

from benchmarks.contender import Contender
from freedirect.settings import Settings
from shim import project_file
from shim.build import bundle, compiler
from shim.install import installer

ROUNDS = 3


def main() -> None:
    sources = [Path(__file__).with_suffix(".c"), project_file("samples") / "sample.c"]
    times: dict[str, list[list[float]]] = {name: [] for name in vars(Settings)["filter"].words}
    with tempfile.TemporaryDirectory() as scratch:
        ours = Contender("", compiler.windows_program(sources, Path(scratch) / "filters.exe"))
        installer.install(bundle.build(), Path(scratch))
        for _ in range(ROUNDS):
            for name, rounds in times.items():
                output = ours.output("", FREE_DIRECT_FILTER=name, FREE_DIRECT_SCALING="stretch")
                rounds.append([float(number) for number in output.split()])
    print("| Filter | Showing a frame, ms | The game's frame, ms |\n| --- | --: | --: |")
    for name, rounds in times.items():
        showing, drawing = map(statistics.median, zip(*rounds, strict=True))
        print(f"| {name} | {showing:.1f} | {drawing:.2f} |")


if __name__ == "__main__":
    main()
