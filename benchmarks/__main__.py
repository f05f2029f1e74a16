"""This benchmark times blits and the first frame on several DLLs, and compares their pixels."""

import argparse
import statistics
import sys
import tempfile
from collections.abc import Iterable, Sequence
from pathlib import Path

from benchmarks import PROGRAMS
from benchmarks.dll_under_test import DllUnderTest, Workload, set_up_dlls
from shim import UserError
from shim.build import compiler


def main() -> int:
    parser = argparse.ArgumentParser(prog="scripts/benchmark", description=__doc__)
    help_text = "another ddraw.dll; the .ini files in its folder are copied too"
    parser.add_argument("dlls", nargs="*", type=Path, metavar="DLL", help=help_text)
    parser.add_argument("--rounds", type=int, default=3, help="runs of each DLL (default: 3)")
    parser.add_argument("--milliseconds", type=int, default=150, help="per workload in a run")
    options = parser.parse_args()
    try:
        with tempfile.TemporaryDirectory() as temporary:
            (folder := Path(temporary, "program")).mkdir()
            program = compiler.windows_program([PROGRAMS / "blits.c"], folder / "blits.exe")
            dlls = set_up_dlls(program, Path(temporary), options.dlls, with_wine=True)
            for _ in range(options.rounds):
                for dll in dlls:
                    dll.time_frames(options.milliseconds)
                    dll.time_first_frame()
    except (UserError, OSError) as error:
        sys.exit(f"benchmark: {error}")
    return _report(*dlls)


def _report(ours: DllUnderTest, *peers: DllUnderTest) -> int:
    def agrees(dll: DllUnderTest, workload: Workload) -> bool:
        return dll.pixels[workload] == ours.pixels[workload]

    def median_time(dll: DllUnderTest, workload: Workload) -> float:
        return statistics.median(dll.times[workload])

    def ratios(workloads: Iterable[Workload], against: Sequence[DllUnderTest]) -> list[float]:
        """Return the fastest peer's time over ours. Skip a peer that draws different pixels."""
        times = {
            workload: [median_time(peer, workload) for peer in against if agrees(peer, workload)]
            for workload in workloads
        }
        return [
            min(theirs) / median_time(ours, workload)
            for workload, theirs in times.items()
            if theirs
        ]

    def row(*cells: object) -> None:
        print("| " + " | ".join(map(str, cells)) + " |")

    # The first letter of a workload's name is its category: see `workloads` in blits.c.
    all_dlls = (ours, *peers)
    names = [name for name, _ in ours.times]
    columns = [*(dll.name for dll in all_dlls), "Fastest peer / ours", "memcpy"]
    row("Microseconds a frame", "Bits", *columns)
    row("---", *["--:"] * (len(columns) + 1))
    for workload in sorted(ours.times, key=lambda workload: names.index(workload[0])):
        cells = [
            f"{median_time(dll, workload):,.0f}" if agrees(dll, workload) else "-"
            for dll in all_dlls
        ]
        ratio = "".join(f"{value:.2f}" for value in ratios([workload], peers)) or "-"
        memcpy_time = (
            f"{statistics.median(ours.memcpy_times[workload]):,.0f}"
            if workload in ours.memcpy_times
            else ""
        )
        row(workload[0][1:], workload[1], *cells, ratio, memcpy_time)

    blits = [workload for workload in ours.times if workload[0].startswith("B")]
    rest = [workload for workload in ours.times if workload not in blits]
    print("\nThe peer's time over ours:\n")
    row("Peer", "Blits: geometric mean", "least", "The rest: geometric mean", "least")
    row("---", *["--:"] * 4)
    for name, against in [*((peer.name, [peer]) for peer in peers), ("the fastest on each", peers)]:
        groups = [ratios(category, against) for category in (blits, rest)]
        summaries = (statistics.geometric_mean, min)
        row(
            name,
            *(
                f"{summary(group):.2f}" if group else "-"
                for group in groups
                for summary in summaries
            ),
        )

    first_frames = [
        f"{dll.name} {statistics.median(dll.first_frame_times):.2f} s" for dll in all_dlls
    ]
    print(f"\nFirst frame on the screen: {', '.join(first_frames)}.\n")
    differing = [
        f"Pixels differ from {peer.name}'s: {name[1:]}, {bits} bits."
        for peer in peers
        for name, bits in ours.times
        if not name.startswith("?") and not agrees(peer, (name, bits))
    ]
    print("\n".join(differing) or "All pixels agree, in the frames that every DLL can draw.")
    return int(bool(differing))


if __name__ == "__main__":
    sys.exit(main())
