"""This module runs each CASE in the C files below this folder as a test of the built DLLs.

A line `/* SETTING name = value */` just above a case runs it in a process that has that setting.
"""

import re
from collections import defaultdict
from functools import partial
from pathlib import Path
from typing import NamedTuple

import pytest

from benchmarks import pulseaudio
from freedirect.raster import selection
from freedirect.settings.loading import env_variable_for
from tests import rig

CASE = re.compile(r"^(?:/\* SETTING (\w+) = (.*) \*/\n)?(OWN_)?CASE(?:_3D)?\((\w+)\)", re.MULTILINE)


class Case(NamedTuple):
    path: Path
    is_freedirect_only: bool
    environment: dict[str, str]


CASES = {
    name: Case(path, bool(own), {env_variable_for(setting): value} if setting else {})
    for path in sorted(Path(__file__).parent.rglob("*.c"))
    for setting, value, own, name in CASE.findall(path.read_text())
}


def pytest_generate_tests(metafunc):
    """Run Direct3D's cases on every renderer, and the other cases on the fallback renderer."""
    reference = metafunc.config.getoption("reference")
    others = [] if reference else [name for name in selection.names() if name != selection.FALLBACK]
    runs = [
        pytest.param(
            name, renderer, id="-".join([path.parent.name, path.stem, name, *[renderer] * is_3d])
        )
        for renderer in (selection.FALLBACK, *others)
        for name, (path, is_freedirect_only, _) in CASES.items()
        if (is_3d := path.parent.name == "direct3d") or renderer == selection.FALLBACK
        if not (is_freedirect_only and reference)
    ]
    metafunc.parametrize(("case", "renderer"), runs)


@pytest.fixture(scope="module")
def sound_environment():
    with pulseaudio.private_server() as server:
        yield server.environment


@pytest.fixture(scope="module")
def failures(programs, sound_environment, request):
    """Run the selected cases in as few processes as possible, and return what each printed."""
    chosen = [item for item in request.session.items if item.module is request.module]
    processes = defaultdict(list)
    for item in chosen:
        name, renderer = item.callspec.params["case"], item.callspec.params["renderer"]
        processes[renderer, *CASES[name].environment.items()].append(name)
    reference = request.config.getoption("reference")
    output = {}
    for (renderer, *variables), names in processes.items():
        environment = {"FREE_DIRECT_RENDERER": renderer, **dict(variables), **sound_environment}
        start = partial(rig.Program, programs / "abi.exe", reference=reference, **environment)
        printed = rig.run_cases(start, names, f"Traceback|and not {renderer}")
        output |= {(name, renderer): lines for name, lines in printed.items()}
    return output


def test_case(case, renderer, failures):
    assert not failures[case, renderer], "\n".join(failures[case, renderer])
