import os
import shutil

import pytest
from hypothesis import settings

from shim.build import bundle
from shim.install import installer
from tests import rig

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


def pytest_addoption(parser):
    parser.addoption(
        "--reference",
        action="store_true",
        help="run the ABI cases against Wine's own DLLs, to check what they expect",
    )
    parser.addoption("--packed", action="store_true", help="pack the screen's programs with UPX")
    parser.addoption("--no-wine", action="store_true", help="leave out the tests that need Wine")


def pytest_collection_modifyitems(config, items):
    if config.getoption("no_wine"):
        config.hook.pytest_deselected(items=[one for one in items if "wine" in one.fixturenames])
        items[:] = [one for one in items if "wine" not in one.fixturenames]


@pytest.fixture(scope="session")
def built():
    """The bundle in the cache. Tests must not change it."""
    return bundle.build()


@pytest.fixture(scope="session")
def wine():
    assert os.getenv("FREE_DIRECT_HEADLESS"), "run this test through scripts/headless"
    assert shutil.which("wine") and shutil.which("xdotool"), "run scripts/setup first"


@pytest.fixture(scope="session")
def programs(built, wine, tmp_path_factory):
    """A folder with the samples and the test programs, and freedirect installed beside them."""
    folder = tmp_path_factory.mktemp("programs")
    rig.compile_programs(folder)
    installer.install(built, folder)
    return folder


@pytest.fixture
def game(programs, tmp_path):
    """A copy of that folder, for a test to change."""
    return shutil.copytree(programs, tmp_path / "내 게임 folder")


@pytest.fixture
def start(programs):
    """Starts programs, and afterwards checks that they end well, with nothing in the log."""
    started = []

    def start_one(name, *arguments, **environment):
        started.append(rig.Program(programs / name, *arguments, **environment))
        return started[-1]

    (programs / installer.WINDOW_POSITIONS).unlink(missing_ok=True)
    yield start_one
    for program in started:
        with program:
            assert (program.finish(), program.complaints()) == (0, "")
