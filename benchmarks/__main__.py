"""Times blits and the first frame on freedirect, Wine and other DLLs, and compares pixels."""

import argparse
import statistics
import sys
import tempfile
from collections.abc import Iterable, Sequence
from pathlib import Path

from benchmarks.contender import Contender, Workload, line_up
from shim import UserError
from shim.build import compiler


def main() -> int:
    parser = argparse.ArgumentParser(prog="scripts/benchmark", description=__doc__)
    text = "another ddraw.dll; the .ini files beside it come along"
    parser.add_argument("dlls", nargs="*", type=Path, metavar="DLL", help=text)
    parser.add_argument("--rounds", type=int, default=3, help="turns for each DLL (default: 3)")
    parser.add_argument("--milliseconds", type=int, default=150, help="for a workload in a turn")
    options = parser.parse_args()
    try:
        with tempfile.TemporaryDirectory() as scratch:
            (home := Path(scratch, "program")).mkdir()
            program = compiler.windows_program(
                [Path(__file__).with_name("blits.c")], home / "blits.exe"
            )
            contenders = line_up(program, Path(scratch), options.dlls, with_wine=True)
            for _ in range(options.rounds):
                for contender in contenders:
                    contender.time_frames(options.milliseconds)
                    contender.time_first_frame()
    except (UserError, OSError) as problem:
        sys.exit(f"benchmark: {problem}")
    return _report(*contenders)


def _report(ours: Contender, *peers: Contender) -> int:
    def agrees(contender: Contender, workload: Workload) -> bool:
        return contender.pixels[workload] == ours.pixels[workload]

    def time(contender: Contender, workload: Workload) -> float:
        return statistics.median(contender.times[workload])

    def ratios(workloads: Iterable[Workload], against: Sequence[Contender]) -> list[float]:
        """A peer that draws other pixels has not done the work, and is left out."""
        times = {
            one: [time(peer, one) for peer in against if agrees(peer, one)] for one in workloads
        }
        return [min(theirs) / time(ours, one) for one, theirs in times.items() if theirs]

    def row(*cells: object) -> None:
        print("| " + " | ".join(map(str, cells)) + " |")

    everyone = (ours, *peers)
    names = [name for name, _ in ours.times]
    columns = [*(one.name for one in everyone), "Fastest peer / ours", "memcpy"]
    row("Microseconds a frame", "Bits", *columns)
    row("---", *["--:"] * (len(columns) + 1))
    for workload in sorted(ours.times, key=lambda one: names.index(one[0])):
        cells = [
            f"{time(one, workload):,.0f}" if agrees(one, workload) else "-" for one in everyone
        ]
        ratio = "".join(f"{value:.2f}" for value in ratios([workload], peers)) or "-"
        limit = (
            f"{statistics.median(ours.limits[workload]):,.0f}" if workload in ours.limits else ""
        )
        row(workload[0][1:], workload[1], *cells, ratio, limit)

    blits = [workload for workload in ours.times if workload[0].startswith("B")]
    rest = [workload for workload in ours.times if workload not in blits]
    print("\nThe peer's time over ours:\n")
    row("Peer", "Blits: geometric mean", "least", "The rest: geometric mean", "least")
    row("---", *["--:"] * 4)
    for name, against in [*((peer.name, [peer]) for peer in peers), ("the fastest on each", peers)]:
        found = [ratios(chosen, against) for chosen in (blits, rest)]
        summaries = (statistics.geometric_mean, min)
        row(name, *(f"{of(some):.2f}" if some else "-" for some in found for of in summaries))

    firsts = [f"{one.name} {statistics.median(one.first_frames):.2f} s" for one in everyone]
    print(f"\nFirst frame on the screen: {', '.join(firsts)}.\n")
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
