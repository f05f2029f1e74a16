"""Times DirectPlay's messages beside plain Winsock's, between two processes over loopback."""

import argparse
import os
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path

from benchmarks.machines import Machine, machines
from shim import UserError
from shim.build import bundle, compiler
from shim.install import installer, launch

# Each with its title, and the plain kind that it is compared with.
_KINDS = {
    "udp": ("Winsock, UDP", ""),
    "tcp": ("Winsock, TCP", ""),
    "unguaranteed": ("DirectPlay, unguaranteed", "udp"),
    "guaranteed": ("DirectPlay, guaranteed", "tcp"),
    "protocol": ("DirectPlay, guaranteed, `DPSESSION_DIRECTPLAYPROTOCOL`", "udp"),
}
_PATIENCE = 300


def main() -> None:
    parser = argparse.ArgumentParser(prog="scripts/benchmark network", description=__doc__)
    parser.add_argument("--rounds", type=int, default=3, help="turns for each kind (default: 3)")
    parser.add_argument("--messages", type=int, default=2000, help="in a turn (default: 2000)")
    options = parser.parse_args()
    turns: dict[str, list[list[float]]] = {kind: [] for kind in _KINDS}
    try:
        with tempfile.TemporaryDirectory() as scratch, machines(1) as (machine,):
            source = Path(__file__).with_name("messages.c")
            program = compiler.windows_program([source], Path(scratch, "messages.exe"))
            installer.install(bundle.build(), program.parent)
            machine.start_wine()
            for _ in range(options.rounds):
                for kind, figures in turns.items():
                    figures.append(measure(machine, program, kind, options.messages))
    except (UserError, OSError) as problem:
        sys.exit(f"benchmark: {problem}")

    medians = {kind: [*map(statistics.median, zip(*turns[kind], strict=True))] for kind in turns}
    print("| 64-byte messages | Round trip, microseconds | Times Winsock's | Messages a second |")
    print("|---|--:|--:|--:|")
    for kind, (title, plain) in _KINDS.items():
        trip, rate = medians[kind]
        ratio = f"{trip / medians[plain][0]:.1f}" if plain else ""
        print(f"| {title} | {trip:,.0f} | {ratio} | {rate:,.0f} |")


def measure(machine: Machine, program: Path, kind: str, messages: int) -> list[float]:
    """The round trip and the rate."""
    overrides = launch.overrides(os.getenv("WINEDLLOVERRIDES", ""))
    environment = {**os.environ, **machine.environment, "WINEDLLOVERRIDES": overrides}

    def start(argument: str) -> subprocess.Popen[bytes]:
        command = [*machine.enter, *launch.wine_command(), str(program), kind, argument]
        return subprocess.Popen(command, env=environment, stdout=subprocess.PIPE)

    with start("echo") as echo:
        try:
            assert echo.stdout
            if not echo.stdout.readline():
                raise UserError(f"Nothing answers for {kind}.")
            with start(str(messages)) as asker:
                assert asker.stdout
                figures = [float(word) for word in asker.stdout.readline().split()]
            if len(figures) != 2:
                raise UserError(f"The benchmark failed for {kind}.")
            echo.wait(_PATIENCE)
        finally:
            echo.kill()
    return figures


if __name__ == "__main__":
    main()
