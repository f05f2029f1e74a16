"""Times blits and the first frame on freedirect, Wine's ddraw and other DLLs, and compares pixels."""

import argparse
import shutil
import statistics
import sys
import tempfile
from pathlib import Path

from benchmarks.contender import Contender, Workload
from shim import Problem, bundle, compiler, install


def main() -> int:
    parser = argparse.ArgumentParser(prog="scripts/benchmark", description=__doc__)
    text = "another ddraw.dll; the .ini files beside it come along"
    parser.add_argument("dlls", nargs="*", type=Path, metavar="DLL", help=text)
    parser.add_argument("--rounds", type=int, default=3, help="turns for each DLL (default: 3)")
    parser.add_argument("--milliseconds", type=int, default=150, help="for a workload in a turn")
    options = parser.parse_args()
    try:
        with tempfile.TemporaryDirectory() as scratch:
            contenders = _prepare(Path(scratch), options.dlls)
            for _ in range(options.rounds):
                for contender in contenders:
                    contender.time_blits(options.milliseconds)
                    contender.time_first_frame()
    except (Problem, OSError) as problem:
        sys.exit(f"benchmark: {problem}")
    return _report(*contenders)


def _prepare(scratch: Path, dlls: list[Path]) -> list[Contender]:
    program = compiler.windows_program([Path(__file__).with_name("blits.c")], scratch / "blits.exe")
    ours = Contender.beside("freedirect", program, scratch / "ours")
    install.install(bundle.build(), ours.program.parent)
    contenders = [ours, Contender.beside("Wine", program, scratch / "wine", native=False)]
    for number, dll in enumerate(dlls):
        other = Contender.beside(dll.absolute().parent.name, program, scratch / str(number))
        shutil.copy(dll, other.program.with_name("ddraw.dll"))
        for settings in dll.parent.glob("*.ini"):
            shutil.copy(settings, other.program.parent)
        contenders.append(other)
    return contenders


def _report(ours: Contender, *peers: Contender) -> int:
    def time(contender: Contender, workload: Workload) -> float:
        return statistics.median(contender.times[workload])

    def ratio(workload: Workload, *against: Contender) -> float:
        return min(time(peer, workload) for peer in against) / time(ours, workload)

    def row(*cells: object) -> None:
        print("| " + " | ".join(map(str, cells)) + " |")

    everyone = (ours, *peers)
    row("Microseconds a frame", "Bits", *(one.name for one in everyone), "Fastest peer / ours")
    row("---", *["--:"] * (len(everyone) + 2))
    for workload in sorted(ours.times, key=lambda one: [n for n, _ in ours.times].index(one[0])):
        times = [f"{time(contender, workload):,.0f}" for contender in everyone]
        row(workload[0].lstrip("*"), workload[1], *times, f"{ratio(workload, *peers):.2f}")

    headline = [workload for workload in ours.times if workload[0].startswith("*")]
    print("\nGeometric mean of the peer's time over ours:\n")
    row("Peer", "Screens, tiles and sprites", "All frames")
    row("---", "--:", "--:")
    for name, against in [*((peer.name, [peer]) for peer in peers), ("the fastest on each", peers)]:
        means = [
            statistics.geometric_mean(ratio(workload, *against) for workload in chosen)
            for chosen in (headline, ours.times)
        ]
        row(name, *(f"{mean:.2f}" for mean in means))

    firsts = [f"{one.name} {statistics.median(one.first_frames):.2f} s" for one in everyone]
    print(f"\nFirst frame on the screen: {', '.join(firsts)}.\n")
    differing = [
        f"Pixels differ from {peer.name}'s: {name.lstrip('*')}, {bits} bits."
        for peer in peers
        for (name, bits), checksum in peer.checksums.items()
        if checksum != ours.checksums[name, bits]
    ]
    print("\n".join(differing) or "All pixels agree.")
    return int(bool(differing))


if __name__ == "__main__":
    sys.exit(main())
