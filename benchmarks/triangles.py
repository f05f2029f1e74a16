"""Times Direct3D on each of our renderers and on Wine's ddraw, and compares the pictures."""

import argparse
import statistics
import tempfile
from pathlib import Path

from PIL import Image, ImageChops, ImageStat

from benchmarks.contender import Contender, Workload
from freedirect.raster import selection
from shim import project_file
from shim.build import bundle, compiler
from shim.install import installer


def main() -> None:
    parser = argparse.ArgumentParser(prog="scripts/benchmark triangles", description=__doc__)
    parser.add_argument("renderers", nargs="*", default=selection.names(), metavar="RENDERER")
    parser.add_argument("--rounds", type=int, default=3, help="turns for each (default: 3)")
    parser.add_argument("--milliseconds", type=int, default=500, help="for a workload in a turn")
    options = parser.parse_args()
    sources = [Path(__file__).with_suffix(".c"), project_file("samples") / "sample.c"]
    with tempfile.TemporaryDirectory() as scratch:
        (home := Path(scratch, "program")).mkdir()
        program = compiler.windows_program(sources, home / "triangles.exe")
        wine = Contender.beside("Wine", program, Path(scratch, "wine"), native=False)
        ours = [Contender.beside(name, program, Path(scratch, name)) for name in options.renderers]
        for one in ours:
            installer.install(bundle.build(), one.program.parent)
        for _ in range(options.rounds):
            for one in (*ours, wine):
                one.time_frames(options.milliseconds, FREE_DIRECT_RENDERER=one.name)
        _report(wine, ours)


def _report(wine: Contender, ours: list[Contender]) -> None:
    heads = "".join(f" {one.name} | Wine / {one.name} |" for one in ours)
    print(f"| Milliseconds a frame | Bits | Wine |{heads}\n|---|{'--:|' * (2 + 2 * len(ours))}")
    for workload in wine.times:
        theirs, *times = (statistics.median(one.times[workload]) / 1000 for one in (wine, *ours))
        cells = "".join(f" {time:.1f} | {theirs / time:.2f} |" for time in times)
        print(f"| {workload[0]} | {workload[1]} | {theirs:.1f} |{cells}")
    print()
    for one in ours:
        worst = max(_difference(one, wine, workload) for workload in wine.times)
        print(f"{one.name}: the worst picture is {worst:.2f} of 255 from Wine's, on average.")


def _difference(one: Contender, other: Contender, workload: Workload) -> float:
    def picture(contender: Contender) -> Image.Image:
        pixels = contender.program.with_name(contender.pixels[workload]).read_bytes()
        return Image.frombytes(
            "RGB", (640, 480), pixels, "raw", "BGR;16" if workload[1] == 16 else "BGRX"
        )

    return max(ImageStat.Stat(ImageChops.difference(picture(one), picture(other))).mean)


if __name__ == "__main__":
    main()
