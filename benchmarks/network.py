"""This benchmark times DirectPlay and Winsock messages between two processes over loopback."""

import argparse
import os
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path

from benchmarks import PROGRAMS
from benchmarks.namespaces import NetworkNamespace, network_namespaces
from shim import UserError
from shim.build import bundle, compiler
from shim.install import installer, launch

# Each kind of message has a title, and the Winsock kind that it is compared with.
_KINDS = {
    "udp": ("Winsock, UDP", ""),
    "tcp": ("Winsock, TCP", ""),
    "unguaranteed": ("DirectPlay, unguaranteed", "udp"),
    "guaranteed": ("DirectPlay, guaranteed", "tcp"),
    "protocol": ("DirectPlay, guaranteed, `DPSESSION_DIRECTPLAYPROTOCOL`", "udp"),
}
_TIMEOUT = 300  # seconds


def main() -> None:
    parser = argparse.ArgumentParser(prog="scripts/benchmark network", description=__doc__)
    parser.add_argument("--rounds", type=int, default=3, help="runs of each kind (default: 3)")
    parser.add_argument("--messages", type=int, default=2000, help="in a run (default: 2000)")
    options = parser.parse_args()
    runs: dict[str, list[list[float]]] = {kind: [] for kind in _KINDS}
    try:
        with tempfile.TemporaryDirectory() as temporary, network_namespaces(1) as (namespace,):
            source = PROGRAMS / "messages.c"
            program = compiler.windows_program([source], Path(temporary, "messages.exe"))
            installer.install(bundle.build(), program.parent)
            namespace.start_wine()
            for _ in range(options.rounds):
                for kind, figures in runs.items():
                    figures.append(measure(namespace, program, kind, options.messages))
    except (UserError, OSError) as error:
        sys.exit(f"benchmark: {error}")

    medians = {kind: [*map(statistics.median, zip(*runs[kind], strict=True))] for kind in runs}
    print("| 64-byte messages | Round trip, microseconds | Times Winsock's | Messages a second |")
    print("|---|--:|--:|--:|")
    for kind, (title, baseline) in _KINDS.items():
        round_trip, rate = medians[kind]
        ratio = f"{round_trip / medians[baseline][0]:.1f}" if baseline else ""
        print(f"| {title} | {round_trip:,.0f} | {ratio} | {rate:,.0f} |")


def measure(namespace: NetworkNamespace, program: Path, kind: str, messages: int) -> list[float]:
    """Return the round-trip time in microseconds, and the messages per second."""
    overrides = launch.overrides(os.getenv("WINEDLLOVERRIDES", ""))
    environment = {**os.environ, **namespace.environment, "WINEDLLOVERRIDES": overrides}

    def start(argument: str) -> subprocess.Popen[bytes]:
        command = [*namespace.command_prefix, *launch.wine_command(), str(program), kind, argument]
        return subprocess.Popen(command, env=environment, stdout=subprocess.PIPE)

    with start("echo") as echo:
        try:
            assert echo.stdout
            if not echo.stdout.readline():
                raise UserError(f"Nothing answers for {kind}.")
            with start(str(messages)) as sender:
                assert sender.stdout
                figures = [float(word) for word in sender.stdout.readline().split()]
            if len(figures) != 2:
                raise UserError(f"The benchmark failed for {kind}.")
            echo.wait(_TIMEOUT)
        finally:
            echo.kill()
    return figures


if __name__ == "__main__":
    main()
