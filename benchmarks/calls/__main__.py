"""This benchmark times every method of every interface version, on freedirect and on Wine."""

import argparse
import functools
import re
import subprocess
import sys
import tempfile
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, ExitStack, contextmanager
from pathlib import Path
from typing import IO

from benchmarks import pulseaudio
from benchmarks.calls import program, report, runner
from benchmarks.calls.apis import APIS
from benchmarks.calls.directplay import DIRECTPLAY
from benchmarks.calls.directsound import DIRECTSOUND
from benchmarks.calls.model import Api, Case
from benchmarks.calls.runner import Outcome, Timing
from benchmarks.dll_under_test import DllUnderTest, set_up_dlls
from benchmarks.namespaces import network_namespaces
from shim import UserError

# The frame limit would add its waiting to the time of a call that ends a frame.
_SETTINGS = {"FREE_DIRECT_ENABLE_VSYNC": "off"}


def main() -> None:
    parser = argparse.ArgumentParser(prog="scripts/benchmark calls", description=__doc__)
    help_text = "a regular expression to find in names like 'DirectDraw IDirectDraw7::GetCaps'"
    parser.add_argument("pattern", nargs="?", default="", metavar="PATTERN", help=help_text)
    parser.add_argument("--all", action="store_true", help="print every call, and the exempt ones")
    parser.add_argument("--rounds", type=int, default=1, help="runs of each DLL (default: 1)")
    parser.add_argument("--milliseconds", type=int, default=10, help="per call (default: 10)")
    options = parser.parse_args()
    if options.rounds < 1:
        parser.error("--rounds must be at least 1")
    comparisons = {}
    try:
        pattern = re.compile(options.pattern)
        for api in APIS:
            if cases := [one for one in api.cases() if pattern.search(f"{api.name} {one.name}")]:
                print(f"Timing {len(cases)} calls of {api.name}.", file=sys.stderr)
                comparisons[api.name] = _compare(api, cases, options.rounds, options.milliseconds)
        if not comparisons:
            raise UserError(f"No call matches {options.pattern}.")
    except (UserError, OSError, re.error) as error:
        sys.exit(f"benchmark: {error}")
    print(*report.markdown(comparisons, shows_all=options.all), sep="\n")
    if options.all:
        print(*report.exemptions(api for api in APIS if api.name in comparisons), sep="\n")


def _compare(
    api: Api, cases: Sequence[Case], rounds: int, milliseconds: int
) -> list[report.Comparison]:
    """Run each version of the fixture in a process of its own, on each DLL in turn."""
    outcomes: dict[tuple[str, int], list[Outcome]] = defaultdict(list)
    with _set_up(api, cases) as (dlls, environment):

        def start(
            dll: DllUnderTest, version: int, numbers: Sequence[int], output: IO[str]
        ) -> AbstractContextManager[subprocess.Popen[str]]:
            arguments = map(str, (milliseconds, version, *numbers))
            return dll.start_writing_to(output, *arguments, **environment)

        for version in sorted({case.fixture_version for case in cases}) * rounds:
            numbers = [n for n, case in enumerate(cases) if case.fixture_version == version]
            for dll in dlls:
                try:
                    run = runner.run_cases(functools.partial(start, dll, version), numbers)
                except UserError as error:
                    raise UserError(f"{api.name} {version} on {dll.name}: {error}") from error
                for number, outcome in zip(numbers, run, strict=True):
                    outcomes[dll.name, number].append(outcome)
    return [
        report.Comparison(case, *(_median(outcomes[dll.name, number]) for dll in dlls))
        for number, case in enumerate(cases)
    ]


@contextmanager
def _set_up(api: Api, cases: Sequence[Case]) -> Iterator[tuple[list[DllUnderTest], dict[str, str]]]:
    """Yield freedirect and Wine, each with the program, and the variables to run them with."""
    with ExitStack() as stack:
        temporary = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        (folder := temporary / "program").mkdir()
        ours, wine = set_up_dlls(program.build(api, cases, folder), temporary, [], with_wine=True)
        environment = dict(_SETTINGS)
        if api is DIRECTSOUND:
            environment |= stack.enter_context(pulseaudio.private_server()).environment
        if api is DIRECTPLAY:
            program.build_null_provider(wine.program.parent)
            (namespace,) = stack.enter_context(network_namespaces(1))
            namespace.start_wine()
            ours.namespace = wine.namespace = namespace
        yield [ours, wine], environment


def _median(outcomes: Sequence[Outcome]) -> Outcome:
    """Return the round with the median time, or a failure if any round has failed."""
    timings = [outcome for outcome in outcomes if isinstance(outcome, Timing)]
    if len(timings) < len(outcomes):
        return next(outcome for outcome in outcomes if not isinstance(outcome, Timing))
    return sorted(timings, key=lambda timing: timing.microseconds)[(len(timings) - 1) // 2]


if __name__ == "__main__":
    main()
