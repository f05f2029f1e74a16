from pathlib import Path

import pytest

from shim.build import compiler


@pytest.fixture(scope="session")
def idioms(tmp_path_factory):
    program = tmp_path_factory.mktemp("idioms") / "idioms.exe"
    return compiler.windows_program([Path(__file__).parent / "idioms.S"], program)
