"""This module runs the program's cases, and continues after a case that crashes or hangs."""

import subprocess
import tempfile
import time
from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass
from pathlib import Path
from typing import IO

from shim import UserError

# This starts the program on some cases, with its output going to a file.
Start = Callable[[Sequence[int], IO[str]], AbstractContextManager[subprocess.Popen[str]]]

_POLL_INTERVAL = 0.1  # seconds


@dataclass(frozen=True)
class Timing:
    microseconds: float
    results: tuple[int, ...]  # the HRESULT of each call in the case


Outcome = Timing | str  # the string is "crashes", "hangs", or "absent" for a missing object


def run_cases(start: Start, numbers: Sequence[int], timeout: float = 60) -> list[Outcome]:
    """Return each case's outcome. A case hangs if it takes more than `timeout` seconds.

    An earlier case may have caused a failure, so only the first case of a process is blamed.
    """
    outcomes: list[Outcome] = []
    while remaining := numbers[len(outcomes) :]:
        lines, failure = _run_process(start, remaining, timeout)
        if not lines:
            raise UserError(f"The program {failure} before its first case.")
        outcomes += [_parse(line) for line in lines[1:]] or [failure]
    return outcomes


def _run_process(start: Start, numbers: Sequence[int], timeout: float) -> tuple[list[str], str]:
    """Return the program's complete lines, and the reason in case some are missing."""
    with tempfile.NamedTemporaryFile("w") as output, start(numbers, output) as process:
        path, text, deadline = Path(output.name), "", time.monotonic() + timeout
        while process.poll() is None and time.monotonic() < deadline:
            time.sleep(_POLL_INTERVAL)
            if text != (text := path.read_text()):
                deadline = time.monotonic() + timeout
        return path.read_text().split("\n")[:-1], "hangs" if process.poll() is None else "crashes"


def _parse(line: str) -> Outcome:
    if line == "absent":
        return line
    microseconds, *results = line.split()
    return Timing(float(microseconds), tuple(int(result, 16) for result in results))
