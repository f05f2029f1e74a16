"""The build compiles a file again only if something that it includes has changed."""

import shutil

import pytest

from freedirect.api import win32
from shim import FREEDIRECT_SOURCE
from shim.build.units import Unit, compile_units
from shim.generate import compiled, declarations, pxd

MODULE = """
import cython
from cython.cimports import c_api as c
from cython.cimports.freedirect.pixels import (
    plane,
)

size = c.WM_SIZE
"""


@pytest.fixture
def unit(monkeypatch, tmp_path):
    """Return a function that creates a module's unit in a copy of the source, as a build does."""
    source = shutil.copytree(FREEDIRECT_SOURCE, tmp_path / "freedirect")
    pxd.needed_by(FREEDIRECT_SOURCE / "pixels/rows.py")  # caches the list of the real modules
    for module in (compiled, pxd):
        monkeypatch.setattr(module, "FREEDIRECT_SOURCE", source)
    monkeypatch.setenv("FREE_DIRECT_CACHE", str(tmp_path / "cache"))
    (source / "sample.py").write_text(MODULE)

    def make_unit():
        declarations._declarations.cache_clear()
        return Unit("sample", "int sample;", ["-c"], source / "sample.py")

    compile_units([make_unit()])
    yield make_unit
    declarations._declarations.cache_clear()


@pytest.mark.parametrize(
    ("name", "is_included"),
    [("sample.py", True), ("pixels/plane.pxd", True), ("pixels/rows.pxd", False)],
)
def test_an_edit_to_a_file(unit, tmp_path, name, is_included):
    with (tmp_path / "freedirect" / name).open("a") as file:
        file.write("# edited\n")
    assert unit().is_cached() != is_included


@pytest.mark.parametrize(("name", "is_used"), [("SIZE", True), ("MOVE", False)])
def test_an_edit_to_the_table(unit, monkeypatch, name, is_used):
    monkeypatch.setattr(win32.WM, name, 99)
    assert unit().is_cached() != is_used
