"""This benchmark shows whether calls get slower as more objects are alive."""

import tempfile
from pathlib import Path

from benchmarks import PROGRAMS
from benchmarks.dll_under_test import set_up_dlls
from shim.build import compiler

_COUNTS = (100, 3000, 30000)


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        temporary = Path(folder)
        (temporary / "program").mkdir()
        path = temporary / "program/scaling.exe"
        program = compiler.windows_program([PROGRAMS / "scaling.c"], path)
        (ours,) = set_up_dlls(program, temporary, [], with_wine=False)
        outputs = [ours.output(str(count), FREE_DIRECT_RENDERER="software") for count in _COUNTS]
    columns = [dict(line.split("\t") for line in output.splitlines()) for output in outputs]
    print(f"| Microseconds | {' | '.join(f'{count:,} alive' for count in _COUNTS)} |")
    print(f"| --- |{' --: |' * len(_COUNTS)}")
    for name in columns[0]:
        print(f"| {name} | {' | '.join(column[name] for column in columns)} |")


if __name__ == "__main__":
    main()
