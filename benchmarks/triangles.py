"""This benchmark times Direct3D on each of our renderers and on Wine, and compares the images."""

import argparse
import statistics
import tempfile
from pathlib import Path

from PIL import Image, ImageChops, ImageStat

from benchmarks import PROGRAMS
from benchmarks.dll_under_test import DllUnderTest, Workload
from freedirect.raster import selection
from shim import project_file
from shim.build import bundle, compiler
from shim.install import installer


def main() -> None:
    parser = argparse.ArgumentParser(prog="scripts/benchmark triangles", description=__doc__)
    parser.add_argument("renderers", nargs="*", default=selection.names(), metavar="RENDERER")
    parser.add_argument("--rounds", type=int, default=3, help="runs of each (default: 3)")
    parser.add_argument("--milliseconds", type=int, default=500, help="per workload in a run")
    options = parser.parse_args()
    sources = [PROGRAMS / "triangles.c", project_file("samples") / "sample.c"]
    with tempfile.TemporaryDirectory() as temporary:
        (folder := Path(temporary, "program")).mkdir()
        program = compiler.windows_program(sources, folder / "triangles.exe")
        wine = DllUnderTest.in_folder_copy("Wine", program, Path(temporary, "wine"), native=False)
        ours = [
            DllUnderTest.in_folder_copy(name, program, Path(temporary, name))
            for name in options.renderers
        ]
        for dll in ours:
            installer.install(bundle.build(), dll.program.parent)
        for _ in range(options.rounds):
            for dll in (*ours, wine):
                dll.time_frames(options.milliseconds, FREE_DIRECT_RENDERER=dll.name)
        _report(wine, ours)


def _report(wine: DllUnderTest, ours: list[DllUnderTest]) -> None:
    headings = "".join(f" {dll.name} | Wine / {dll.name} |" for dll in ours)
    print(f"| Milliseconds a frame | Bits | Wine |{headings}\n|---|{'--:|' * (2 + 2 * len(ours))}")
    for workload in wine.times:
        theirs, *times = (statistics.median(dll.times[workload]) / 1000 for dll in (wine, *ours))
        cells = "".join(f" {time:.1f} | {theirs / time:.2f} |" for time in times)
        print(f"| {workload[0]} | {workload[1]} | {theirs:.1f} |{cells}")
    print()
    for dll in ours:
        worst = max(_mean_difference(dll, wine, workload) for workload in wine.times)
        print(f"{dll.name}: the worst picture is {worst:.2f} of 255 from Wine's, on average.")


def _mean_difference(first: DllUnderTest, second: DllUnderTest, workload: Workload) -> float:
    def image(dll: DllUnderTest) -> Image.Image:
        pixels = dll.program.with_name(dll.pixels[workload]).read_bytes()
        return Image.frombytes(
            "RGB", (640, 480), pixels, "raw", "BGR;16" if workload[1] == 16 else "BGRX"
        )

    return max(ImageStat.Stat(ImageChops.difference(image(first), image(second))).mean)


if __name__ == "__main__":
    main()
