"""This benchmark counts the iterations a second of loops that a frame limiter may slow down."""

import sys
import tempfile
from pathlib import Path

from benchmarks import PROGRAMS
from benchmarks.dll_under_test import set_up_dlls
from shim import project_file
from shim.build import compiler


def main() -> None:
    """Run on freedirect, on Wine, and on each DLL whose path is on the command line."""
    sources = [PROGRAMS / "limiter.c", project_file("samples") / "sample.c"]
    with tempfile.TemporaryDirectory() as folder:
        temporary = Path(folder)
        (temporary / "program").mkdir()
        program = compiler.windows_program(sources, temporary / "program/limiter.exe")
        ours, *peers = set_up_dlls(
            program, temporary, list(map(Path, sys.argv[1:])), with_wine=True
        )
        outputs = {
            ours.name: ours.output(""),
            "frame_limit = off": ours.output("", FREE_DIRECT_FRAME_LIMIT="off"),
            **{peer.name: peer.output("") for peer in peers},
        }
    columns = [
        dict(line.split("\t") for line in output.splitlines()) for output in outputs.values()
    ]
    print(f"| Turns a second | {' | '.join(outputs)} |\n| --- |{' --: |' * len(outputs)}")
    for loop in columns[0]:
        print(f"| {loop} | {' | '.join(f'{int(column[loop]):,}' for column in columns)} |")


if __name__ == "__main__":
    main()
