"""This file has the command-line options and the fixtures that all tests share."""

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
    parser.addoption(
        "--packed", action="store_true", help="pack the screen tests' program with UPX"
    )
    parser.addoption("--no-wine", action="store_true", help="leave out the tests that need Wine")


def pytest_collection_modifyitems(config, items):
    if config.getoption("no_wine"):
        config.hook.pytest_deselected(items=[item for item in items if "wine" in item.fixturenames])
        items[:] = [item for item in items if "wine" not in item.fixturenames]


@pytest.fixture(scope="session")
def built():
    """Build the bundle, and return it. It lies in the cache, so tests must not change it."""
    return bundle.build()


@pytest.fixture(scope="session")
def wine():
    """A test that needs Wine uses this fixture, directly or not. --no-wine deselects it."""
    assert os.getenv("FREE_DIRECT_HEADLESS"), "run this test through scripts/headless"
    assert shutil.which("wine") and shutil.which("xdotool"), "run scripts/setup first"


@pytest.fixture(scope="session")
def programs(built, wine, tmp_path_factory):
    """Return a folder with the samples, the test programs, and freedirect installed beside them."""
    folder = tmp_path_factory.mktemp("programs")
    rig.compile_programs(folder)
    installer.install(built, folder)
    return folder


@pytest.fixture
def game(programs, tmp_path):
    """Return a copy of `programs` that a test may change. Its path has Korean text and spaces."""
    return shutil.copytree(programs, tmp_path / "내 게임 folder")


@pytest.fixture
def start(programs):
    """Return a function that starts a program. Each must exit with 0 and log nothing."""
    started = []

    def start_one(name, *arguments, **environment):
        started.append(rig.Program(programs / name, *arguments, **environment))
        return started[-1]

    (programs / installer.WINDOW_POSITIONS).unlink(missing_ok=True)
    yield start_one
    for program in started:
        with program:
            assert (program.finish(), program.logged_errors()) == (0, "")
