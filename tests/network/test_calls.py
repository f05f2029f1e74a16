"""Each CASE in this folder's C files is a test, on a machine with nothing but loopback."""

import re
from pathlib import Path

import pytest

from benchmarks import network
from shim import status
from shim.install import manifest
from tests import rig

CASES = [
    name
    for path in sorted(Path(__file__).parent.glob("play*.c"))
    for name in re.findall(r"^CASE\((\w+)\)", path.read_text(), re.MULTILINE)
]


@pytest.fixture(scope="module")
def results(games, loopback_machine):
    def start(*names):
        return rig.Program(games / "cases.exe", *names, machine=loopback_machine)

    return rig.run_cases(start, CASES), (games / "freedirect/freedirect.log").read_text()


@pytest.mark.parametrize("case", CASES)
def test_case(case, results):
    assert not results[0][case], "\n".join(results[0][case])


def test_the_dll_lacks_exactly_the_methods_that_the_page_says(results):
    logged = set(re.findall(r"::(\w+), which is not implemented", results[1]))
    assert logged == status.missing(directplay=True)


def test_a_game_that_imports_the_older_dll_by_ordinal_can_play(games, loopback_machine):
    with rig.Program(games / "old.exe", machine=loopback_machine) as program:
        assert [program.line() for _ in range(3)] == [
            "Ann sees Bob (Robert) come",
            "Ann hears hello",
            "Bob sees the host go",
        ]
        assert (program.finish(), program.logged_errors()) == (0, "")


def test_the_trace_names_directplays_flags_and_errors(games, loopback_machine):
    with rig.Program(
        games / "cases.exe",
        "receiving_filters_and_peeks",
        machine=loopback_machine,
        FREE_DIRECT_TRACE="on",
    ) as program:
        assert program.finish() == 0
    (trace,) = games.rglob("cases-trace-*.txt")
    assert re.search(r"::Receive\(.*=DPRECEIVE_TOPLAYER.* = DPERR_NOMESSAGES", trace.read_text())


@pytest.mark.parametrize("kind", ["udp", "tcp", "unguaranteed"])
def test_the_benchmark_runs(games, loopback_machine, kind):
    round_trip, rate = network.measure(loopback_machine, games / "messages.exe", kind, 100)
    assert round_trip > 0 and rate > 0


def test_importing_a_dll_that_is_left_out_does_not_spare_the_manifest(games):
    assert not manifest.is_needed(games / "old.exe", ["ddraw.dll", "dplay.dll"])
    assert manifest.is_needed(games / "old.exe", ["ddraw.dll"])
