"""Each CASE in this folder's C files is a test, run through the built DLL."""

import re
from pathlib import Path

import pytest

from benchmarks import pulse
from tests import rig

CASES = {
    name: (path.stem, bool(own))
    for path in sorted(Path(__file__).parent.glob("*.c"))
    for own, name in re.findall(r"^(OWN_)?CASE\((\w+)\)", path.read_text(), re.MULTILINE)
}


def pytest_generate_tests(metafunc):
    reference = metafunc.config.getoption("reference")
    names = [name for name, (_, own) in CASES.items() if not (own and reference)]
    metafunc.parametrize("case", names, ids=[f"{CASES[name][0]}-{name}" for name in names])


@pytest.fixture(scope="module")
def speakers():
    with pulse.serving() as server:
        yield server.environment


@pytest.fixture(scope="module")
def failures(programs, speakers, request):
    """What each chosen case printed. After a crash, a new process takes the rest."""
    chosen = [item for item in request.session.items if item.module is request.module]
    waiting = [item.callspec.params["case"] for item in chosen]
    reference = request.config.getoption("reference")
    found = {}
    while waiting:
        with rig.Program(
            programs / "abi.exe", *waiting, reference=reference, **speakers
        ) as program:
            line, logged = "end", 0
            while waiting and line == "end":
                name = waiting.pop(0)
                assert program.line() == f"begin {name}", program.complaints()
                found[name] = []
                while (line := program.line()) not in ("end", None):
                    found[name].append(line)
                log = program.complaints()
                if line is None or "Traceback" in log[logged:]:
                    found[name].append(f"crashed, hung or raised: {log[logged:]}")
                logged = len(log)
    return found


def test_case(case, failures):
    assert not failures[case], "\n".join(failures[case])
