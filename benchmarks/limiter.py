"""Counts the turns a second of loops that a frame limiter may slow down, on each DLL."""

import sys
import tempfile
from pathlib import Path

from benchmarks.contender import line_up
from shim import project_file
from shim.build import compiler


def main() -> None:
    """The arguments are the paths of other DLLs."""
    sources = [Path(__file__).with_suffix(".c"), project_file("samples") / "sample.c"]
    with tempfile.TemporaryDirectory() as folder:
        scratch = Path(folder)
        (scratch / "program").mkdir()
        program = compiler.windows_program(sources, scratch / "program/limiter.exe")
        ours, *peers = line_up(program, scratch, list(map(Path, sys.argv[1:])), with_wine=True)
        outputs = {
            ours.name: ours.output(""),
            "frame_limit = off": ours.output("", FREE_DIRECT_FRAME_LIMIT="off"),
            **{peer.name: peer.output("") for peer in peers},
        }
    columns = [dict(line.split("\t") for line in one.splitlines()) for one in outputs.values()]
    print(f"| Turns a second | {' | '.join(outputs)} |\n| --- |{' --: |' * len(outputs)}")
    for loop in columns[0]:
        print(f"| {loop} | {' | '.join(f'{int(column[loop]):,}' for column in columns)} |")


if __name__ == "__main__":
    main()
