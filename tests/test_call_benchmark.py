"""These tests check what the benchmark of calls covers and reports. They ignore real times."""

import subprocess
import sys
from contextlib import contextmanager

import pytest

from benchmarks.calls import program, report, runner
from benchmarks.calls.apis import APIS
from benchmarks.calls.directdraw import DIRECTDRAW
from benchmarks.calls.model import Call, Family, slots_of
from benchmarks.calls.runner import Timing
from freedirect.api import catalog, model
from shim import UserError
from tests import rig

each_api = pytest.mark.parametrize("api", APIS, ids=lambda api: api.name)


def test_every_slot_is_either_timed_or_exempt():
    cases = [case for api in APIS for case in api.cases()]
    timed = {(case.owner.name, name) for case in cases for name in case.call.slot_names}
    exempt = {(owner.name, name) for api in APIS for owner, name, _ in api.exemptions()}
    slots = {((owner or library).name, slot.name) for library, owner, slot in catalog.SLOTS}
    assert timed | exempt == slots
    assert timed & exempt == set()


@each_api
def test_every_declared_call_and_exemption_is_used(api):
    for family in api.families:
        used = {call.code for owner in family.owners for call in family.calls_of(owner)}
        assert {call if isinstance(call, str) else call.code for call in family.calls} <= used
        slots = {name for owner in family.owners for name in slots_of(owner)}
        assert set(" ".join(family.exempt.values()).split()) <= slots


@each_api
def test_cases_have_distinct_names(api):
    names = [case.name for case in api.cases()]
    assert len(names) == len(set(names))


@each_api
def test_the_cases_compile_against_the_sdk(api, tmp_path):
    assert program.build(api, api.cases(), tmp_path).exists()


def test_only_a_slot_without_inputs_gets_its_arguments_from_the_table():
    interface = model.Interface("IExample", "00000000-0000-0000-0000-000000000001")
    interface.declare(
        None,
        model.Method("GetParent", parent=model.Out(interface), outer=model.Outer()),
        model.Method("GetLevel", index="DWORD", level=model.Out("DWORD")),
        model.Method("SetName", name=model.Buffer()),
    )
    expected = Call("GetParent((void *)&made, 0); release_made()")
    assert Family([interface]).calls_of(interface) == [expected]


# Case 1 crashes, case 3 hangs, and case 5 crashes only after case 4 has run in the same process.
FAKE_PROGRAM = """
import os, sys, time
print("ready", flush=True)
for case in sys.argv[1:]:
    if case == "1" or (case == "5" and "4" in sys.argv):
        print("1.", end="", flush=True)
        os._exit(1)
    if case == "3":
        time.sleep(600)
    print("absent" if case == "6" else f"{case}.5 0 80004001", flush=True)
"""


def starter(source):
    @contextmanager
    def start(numbers, output):
        command = [sys.executable, "-c", source, *map(str, numbers)]
        with subprocess.Popen(command, stdout=output) as process:
            try:
                yield process
            finally:
                process.kill()

    return start


def timing(microseconds):
    return Timing(microseconds, (0, 0x80004001))


def test_a_crash_is_blamed_on_its_case_and_the_rest_still_run():
    outcomes = runner.run_cases(starter(FAKE_PROGRAM), [0, 1, 2, 4, 5, 6])
    assert outcomes == [timing(0.5), "crashes", timing(2.5), timing(4.5), timing(5.5), "absent"]


def test_the_cases_after_a_hang_still_run():
    assert runner.run_cases(starter(FAKE_PROGRAM), [3, 2], timeout=5) == ["hangs", timing(2.5)]


def test_a_fixture_that_fails_stops_the_benchmark():
    with pytest.raises(UserError, match="before its first case"):
        runner.run_cases(starter("raise SystemExit(1)"), [0])


def test_the_mean_leaves_out_calls_whose_results_differ():
    cases = {case.name: case for case in DIRECTDRAW.cases()}
    outcomes = {
        "IDirectDraw::GetCaps": (Timing(1, (0,)), Timing(32, (0,))),
        "IDirectDraw2::GetCaps": (Timing(4, (0,)), Timing(1, (0,))),  # exactly at the limit
        "IDirectDraw::GetScanLine": (Timing(8, (5,)), Timing(1, (5,))),  # over the limit
        "IDirectDraw::Compact": (Timing(90, (0,)), Timing(1, (0x80004001,))),
        "IDirectDraw7::RestoreAllSurfaces": (Timing(1, (0,)), "crashes"),
    }
    comparisons = [report.Comparison(cases[name], *pair) for name, pair in outcomes.items()]
    text = "\n".join(report.markdown({"DirectDraw": comparisons}, shows_all=False))
    summary, worst, differing = text.split("###")
    assert "| DirectDraw | 3 | 1 | 0.25 | 1 | 2 | 1 |" in summary
    assert worst.split("`")[1::2] == ["IDirectDraw::GetScanLine", "IDirectDraw2::GetCaps"]
    assert "| `IDirectDraw::Compact` | 90.00 | 1.00 | 0.0111 | OK | 0x80004001 |" in differing
    assert "RestoreAllSurfaces` | 1.00 | - | - | OK | crashes |" in differing
    every_call = report.markdown({"DirectDraw": comparisons}, shows_all=True)
    assert set("".join(every_call).split("`")[1::2]) == outcomes.keys()


def test_each_api_runs_on_both_dlls(wine):
    pattern = "(Surface7|Device7|SoundBuffer8|Play4A)::(GetCaps|GetPlayerName)"
    command = [rig.TESTS.parent / "scripts/benchmark", "calls", "--milliseconds=0", pattern]
    result = subprocess.run(command, capture_output=True, text=True, timeout=600)
    assert result.returncode == 0, result.stdout + result.stderr
    assert result.stdout.count("| OK | OK |") == 5, result.stdout
