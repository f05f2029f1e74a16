"""Each CASE in this folder's C files is a test, run through the built DLL."""

import re
from functools import partial
from pathlib import Path

import pytest

from benchmarks import pulse
from freedirect.raster import choice
from tests import rig

CASES = {
    name: (path.stem, bool(own))
    for path in sorted(Path(__file__).parent.glob("*.c"))
    for own, name in re.findall(r"^(OWN_)?CASE(?:_3D)?\((\w+)\)", path.read_text(), re.MULTILINE)
}


def pytest_generate_tests(metafunc):
    """Direct3D's cases run on each renderer."""
    reference = metafunc.config.getoption("reference")
    others = [] if reference else [name for name in choice.names() if name != choice.FALLBACK]
    runs = [
        pytest.param(name, renderer, id="-".join([file, name, *[renderer] * is_3d]))
        for renderer in (choice.FALLBACK, *others)
        for name, (file, own) in CASES.items()
        if (is_3d := file.startswith("direct3d")) or renderer == choice.FALLBACK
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
    waiting = [(item.callspec.params["case"], item.callspec.params["renderer"]) for item in chosen]
    reference = request.config.getoption("reference")
    found = {}
    for renderer in dict.fromkeys(wanted for _, wanted in waiting):
        environment = {"FREE_DIRECT_RENDERER": renderer, **speakers}
        start = partial(rig.Program, programs / "abi.exe", reference=reference, **environment)
        names = [name for name, wanted in waiting if wanted == renderer]
        printed = rig.run_cases(start, names, f"Traceback|and not {renderer}")
        found |= {(name, renderer): lines for name, lines in printed.items()}
    return found


def test_case(case, renderer, failures):
    assert not failures[case, renderer], "\n".join(failures[case, renderer])
