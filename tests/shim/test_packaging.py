"""These tests run the wheel outside the checkout."""

import configparser
import os
import subprocess
import sys
import zipfile

import pytest
from hatchling.builders.wheel import WheelBuilder

from shim import SHIM
from tests.shim.test_install import read_tree


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("wheel")
    (wheel,) = WheelBuilder(str(SHIM.parent)).build(directory=str(folder), versions=["standard"])
    with zipfile.ZipFile(wheel) as archive:
        archive.extractall(folder / "site")
    return folder / "site"


def freedirect(site, folder, *arguments):
    """Run the command as pip's script does, while another package called shim is on the path."""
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
    files = read_tree(tmp_path / "dist")
    del files["freedirect/record.json"]
    assert files == read_tree(built)


def test_it_has_the_demo(site, wine, tmp_path):
    assert freedirect(site, tmp_path, "demo", "--windowed", "--frames=3") == 0
