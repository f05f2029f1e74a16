"""This module builds the endurance programs."""

import pytest

from shim.build import compiler
from shim.install import installer
from tests import rig
from tests.endurance import method_table


def compile_programs(folder):
    here = rig.TESTS / "endurance"
    (folder / "method_table.c").write_text(method_table.source())
    shared = [rig.TESTS / name for name in ("abi/harness.c", "abi/direct3d.c", "network/play.c")]
    sources = [*shared, folder / "method_table.c", *sorted(here.glob("*.c"))]
    compiler.windows_program(sources, folder / "endurance.exe", "O1")
    sources = [here / "stress.c", here / "process/process.c"]
    compiler.windows_program(sources, folder / "process.exe", "O0")
    library = [*compiler.WIN32, "-shared", "-s", here / "process/library.c"]
    compiler.cc(*library, "-o", "library.dll", cwd=folder)


@pytest.fixture(scope="session")
def program_folder(built, wine, tmp_path_factory):
    """Return a folder with the endurance programs, and with freedirect installed for them."""
    folder = tmp_path_factory.mktemp("endurance")
    compile_programs(folder)
    installer.install(built, folder, folder / "endurance.exe")
    return folder
