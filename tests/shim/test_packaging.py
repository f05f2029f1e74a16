"""The wheel, away from the checkout."""

import configparser
import os
import subprocess
import sys
import zipfile

import pytest
from hatchling.builders.wheel import WheelBuilder

from shim import SHIM
from tests.shim.test_install import contents


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("wheel")
    (wheel,) = WheelBuilder(str(SHIM.parent)).build(directory=str(folder), versions=["standard"])
    with zipfile.ZipFile(wheel) as archive:
        archive.extractall(folder / "site")
    return folder / "site"


def freedirect(site, folder, *arguments):
    """As pip's script calls it, where another project has a package called shim."""
    (folder / "other/shim").mkdir(parents=True)
    (folder / "other/shim/__init__.py").write_text("raise SystemExit('the wrong shim')")
    entries = configparser.ConfigParser()
    entries.read(site.glob("*.dist-info/entry_points.txt"))
    module, function = entries["console_scripts"]["freedirect"].split(":")
    return subprocess.run(
        [sys.executable, "-Bc", f"import {module}; exit({module}.{function}())", *arguments],
        cwd=folder,
        env={**os.environ, "PYTHONPATH": os.pathsep.join([str(folder / "other"), str(site)])},
        timeout=1800,
    ).returncode


def test_it_takes_no_name_but_ours(site):
    assert [path.name for path in site.iterdir() if not path.name.startswith("freedirect")] == []


def test_it_builds_what_the_checkout_does(site, built, tmp_path):
    assert freedirect(site, tmp_path, "build") == 0
    made = contents(tmp_path / "dist")
    del made["freedirect/record.json"]
    assert made == contents(built)


def test_it_has_the_demo(site, wine, tmp_path):
    assert freedirect(site, tmp_path, "demo", "--windowed", "--frames=3") == 0
