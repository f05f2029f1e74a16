"""Each CASE in this folder's C files is a test, run through the built DLL.

A line `/* SETTING name = value */` just above a case runs it in a process that has that setting.
"""

import re
from collections import defaultdict
from functools import partial
from pathlib import Path

import pytest

from benchmarks import pulse
from freedirect.raster import selection
from freedirect.settings.loading import env_variable_for
from tests import rig

CASE = re.compile(r"^(?:/\* SETTING (\w+) = (.*) \*/\n)?(OWN_)?CASE(?:_3D)?\((\w+)\)", re.MULTILINE)
CASES = {
    name: (path.stem, bool(own), {env_variable_for(setting): value} if setting else {})
    for path in sorted(Path(__file__).parent.glob("*.c"))
    for setting, value, own, name in CASE.findall(path.read_text())
}


def pytest_generate_tests(metafunc):
    """Direct3D's cases run on each renderer."""
    reference = metafunc.config.getoption("reference")
    others = [] if reference else [name for name in selection.names() if name != selection.FALLBACK]
    runs = [
        pytest.param(name, renderer, id="-".join([file, name, *[renderer] * is_3d]))
        for renderer in (selection.FALLBACK, *others)
        for name, (file, own, _) in CASES.items()
        if (is_3d := file.startswith("direct3d")) or renderer == selection.FALLBACK
        if not (own and reference)
    ]
    metafunc.parametrize(("case", "renderer"), runs)


@pytest.fixture(scope="module")
def speakers():
    with pulse.serving() as server:
        yield server.environment


@pytest.fixture(scope="module")
def failures(programs, speakers, request):
    """What each chosen case printed."""
    chosen = [item for item in request.session.items if item.module is request.module]
    processes = defaultdict(list)
    for item in chosen:
        name, renderer = item.callspec.params["case"], item.callspec.params["renderer"]
        _, _, variables = CASES[name]
        processes[renderer, *variables.items()].append(name)
    reference = request.config.getoption("reference")
    found = {}
    for (renderer, *variables), names in processes.items():
        environment = {"FREE_DIRECT_RENDERER": renderer, **dict(variables), **speakers}
        start = partial(rig.Program, programs / "abi.exe", reference=reference, **environment)
        printed = rig.run_cases(start, names, f"Traceback|and not {renderer}")
        found |= {(name, renderer): lines for name, lines in printed.items()}
    return found


def test_case(case, renderer, failures):
    assert not failures[case, renderer], "\n".join(failures[case, renderer])
